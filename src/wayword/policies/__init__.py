"""The attention MDP, policy networks and their training."""
