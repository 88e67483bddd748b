"""One attention encoder-decoder, for any pair of languages."""
