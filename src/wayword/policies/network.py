"""The reading-acting network: it remembers, chooses words, grounds them, and chooses a motor action.

Shapes: B episodes, N steps (of any of the episodes), L words, E entities, W words of all N steps.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wayword.policies.episode import MOTORS
from wayword.policies.packing import Packing
from wayword.policies.scene import TRAITS, Briefing, View, word_code
from wayword.policies.sight import NEARBY, PLACES, WALLS, glance, propagate

NEVER = -1e4  # the logit of what cannot be chosen
_ENTITY = PLACES + len(TRAITS)
# Walls, what is near, the legal motors, the last motor or none, the compass, and whether a thing is held.
_SENSES = WALLS + NEARBY * len(TRAITS) + len(MOTORS) + (len(MOTORS) + 1) + 4 + 1
_POOLS = 2  # weighted means of the attended words
_ROLES = 3  # a word may name the goal, a landmark, or what to avoid
_FLOW = 11  # the numbers that `_look_ahead` gives
_REWARD_SCALE = 30.0  # in steps: what a nat of being the goal is worth
_BAN_TOLL = 100.0  # in steps: what a banned cell costs


class Attention(StrEnum):
    JOINT = "joint"  # a set of words, sampled as part of the action
    SOFT = "soft"  # a weighting of the words
    NONE = "none"  # all the words, the same at every step


@dataclass(frozen=True)
class Design:
    attention: Attention = Attention.JOINT
    width: int = 64
    memory: int = 96
    dropout: float = 0.0
    word_dropout: float = 0.08  # how often a word is read as an unknown one
    look_ahead: bool = True  # whether it has the value-iteration layer


class Text(NamedTuple):
    words: Tensor  # [B, L, width], in context
    present: Tensor  # [B, L]
    matches: Tensor  # [B, L, E]: how well each word names each entity
    name_lengths: Tensor  # [B, E]
    breaks: Tensor  # [B, L]: how much each word begins a clause


class Recall(NamedTuple):
    """What the last step left behind."""

    attended: Tensor  # [N, L]
    read: Tensor  # [N, L]: attended at any step so far
    goal: Tensor  # [N, E]
    motor: Tensor  # [N]; len(MOTORS) before the first step


class Percept(NamedTuple):
    view: View
    text: Text  # a row for each step, but for its words, which stay a row for each episode
    packing: Packing  # of the words
    entities: Tensor  # [N, E, _ENTITY]
    words: Tensor  # [W, width]: each with where the things that it names are
    compass: Tensor  # [N, 4]
    summary: Tensor  # what the memory is given


class Thoughts(NamedTuple):
    words: Tensor  # [W, width]
    pools: Tensor  # [N, L, _POOLS]: how much each word counts in each reading of the command
    roles: Tensor  # [N, L, _ROLES]: logits that it names the goal, a landmark, or what to avoid


class Decision(NamedTuple):
    motor: Tensor  # [N, MOTORS]: logits
    value: Tensor  # [N]
    goal: Tensor  # [N, E]: log-probabilities
    banned: Tensor  # [N, E]: logits


class Policy(nn.Module):
    codes: Tensor

    def __init__(self, design: Design, vocabulary: Sequence[str]) -> None:
        super().__init__()
        self.design, self.vocabulary = design, list(vocabulary)
        width, memory = design.width, design.memory
        self.register_buffer("codes", torch.tensor(sorted({0.0, *map(word_code, vocabulary)})), False)
        self.embedding = nn.Embedding(len(self.codes) + 1, width, padding_idx=0)
        self.as_name, self.as_mention = nn.Linear(width, 32), nn.Linear(width, 32)
        self.named = nn.Linear(len(("is in a name", "ends one")), width)
        self.rightwards, self.leftwards = (nn.LSTM(width, width, batch_first=True) for _ in range(2))
        self.context = nn.Linear(3 * width, width + 1)
        self.whereabouts = nn.Linear(_ENTITY, width, bias=False)
        self.senses = nn.Linear(_SENSES + _ENTITY + width, memory)
        self.memory = nn.LSTM(memory, memory)
        self.query, self.marks = nn.Linear(2 * memory, width), nn.Linear(5, width, bias=False)
        self.word_head = nn.Linear(width, 1 + _POOLS + _ROLES)
        self.entity_in = nn.Linear(_ENTITY + 2 * _ROLES + 3, 32)
        self.entity_query, self.entity_head = nn.Linear(_POOLS * width, 32), nn.Linear(32, 2)
        self.toll = nn.Linear(len(TRAITS), 1)
        self.sharpness = nn.Parameter(torch.tensor(1.5))
        self.motor_in = nn.Linear(2 * memory + _POOLS * width, 2 * width)
        self.motor_grounds = nn.Linear(_ENTITY + NEARBY + _FLOW + 4, 2 * width)
        self.motor_head = nn.Sequential(
            nn.ReLU(), nn.Linear(2 * width, 2 * width), nn.ReLU(), nn.Linear(2 * width, len(MOTORS))
        )
        self.critic = nn.Sequential(nn.Linear(2 * memory, width), nn.ReLU(), nn.Linear(width, 1))
        self.drop = nn.Dropout(design.dropout)
        nn.init.normal_(self.motor_grounds.weight, std=0.5)
        nn.init.zeros_(self.toll.weight)
        nn.init.constant_(self.toll.bias, -0.3)

    def read(self, briefing: Briefing) -> Text:
        """A word names an entity if it is spelt like a word of its name, or has been learned to."""
        codes, names = (torch.as_tensor(array, device=self.codes.device) for array in briefing)
        present, name_lengths = codes > 0, (names > 0).sum(-1)
        same = (codes[:, :, None, None] == names[:, None]) & present[..., None, None]
        heads = names.gather(2, (name_lengths - 1).clamp(min=0)[..., None]).mT
        spelt, words = same.any(-1), self.drop(self._embed(codes))
        learned = self.as_mention(words) @ self.as_name(self._embed(names).sum(2)).mT / 4 - 4
        matches = torch.where(spelt, 1.0, learned.sigmoid()) * (name_lengths > 0)[:, None]
        in_name, ends_name = spelt.any(-1), (codes[..., None] == heads).any(-1)
        words = words + self.named(torch.stack([in_name, ends_name], -1).float())
        length, last = codes.shape[1], present.sum(1, keepdim=True) - 1
        flip = (last - torch.arange(length, device=codes.device)) % length  # reverses all but the padding
        flip = flip[..., None].expand_as(words)
        both = self.rightwards(words)[0], self.leftwards(words.gather(1, flip))[0].gather(1, flip)
        context = self.context(self.drop(torch.cat([words, *both], -1)))
        return Text(context[..., 1:], present, matches, name_lengths, context[..., 0].sigmoid())

    def perceive(self, text: Text, episodes: Tensor, view: View, recall: Recall) -> Percept:
        """What is sensed at each step. `episodes` says which row of the text a step belongs to."""
        text = Text(text.words, *(field.index_select(0, episodes) for field in text[1:]))
        packing, length = Packing(text.present), text.present.shape[1]
        positions = packing.spread(episodes) * length + packing.places % length
        words = text.words.flatten(0, 1).index_select(0, positions)
        seen = *glance(view.cells, view.exits, view.pose, view.traits.shape[1]), view.traits, view.legal
        places, walls, traits, legal = (torch.as_tensor(it, device=episodes.device).float() for it in seen)
        entities = torch.cat([places, traits], -1)
        words = self.whereabouts(packing.pack(text.matches @ entities).clamp(-1, 1)).add_(words).relu_()
        compass = 2 * F.one_hot(torch.as_tensor(view.pose[:, 2], device=episodes.device), 4)
        senses = [
            walls,
            (traits.mT @ places[..., :NEARBY]).flatten(1).clamp(max=1),
            legal,
            F.one_hot(recall.motor, len(MOTORS) + 1),
            compass,
            traits[..., TRAITS.index("held")].sum(1, keepdim=True),
            2 * _mix(recall.goal, entities),
            packing.mix(_shares(recall.attended), words),
        ]
        summary = self.senses(torch.cat(senses, -1)).relu_()
        return Percept(view, text, packing, entities, words, compass, summary)

    def consider(self, percept: Percept, memory: Tensor, recall: Recall) -> tuple[Thoughts, Tensor]:
        """Each word in the light of the memory, and the logits of attending to it, [N, L]."""
        words, text, packing = percept.words, percept.text, percept.packing
        if self.design.attention != Attention.NONE:
            unread = (text.breaks * (1 - recall.read)).cumsum(1)  # how many clauses still to do lie before it
            since = recall.attended.cumsum(1).clamp(max=1)
            marks = torch.stack(
                [recall.attended, recall.read, since, unread.clamp(max=3), (-unread).exp()], -1
            )
            query = self.query(torch.cat([memory, percept.summary], -1))
            words = self.marks(packing.pack(marks)).add_(words).add_(packing.spread(query)).relu_()
        scores = packing.pad(self.word_head(words))
        logits = (3 * scores[..., 0] + 2).masked_fill(~text.present, NEVER)
        return Thoughts(words, *torch.split(scores[..., 1:], [_POOLS, _ROLES], -1)), logits

    def attend(self, logits: Tensor, chosen: Tensor) -> Tensor:
        """The weight of each word. Only the joint policy has a use for the `chosen` set."""
        if self.design.attention == Attention.JOINT:
            return chosen
        if self.design.attention == Attention.SOFT:
            return (logits - logits.amax(1, keepdim=True)).exp()
        return (logits > NEVER).float()

    def decide(self, percept: Percept, memory: Tensor, thoughts: Thoughts, attended: Tensor) -> Decision:
        """Of the command, this sees only the attended words."""
        words, pools, roles = thoughts
        if self.design.attention == Attention.NONE:
            pools = torch.zeros_like(pools)
        shares = _shares(attended[:, None] * (8 * (pools.mT / 8).tanh()).exp())
        reading = torch.cat([percept.packing.mix(pool, words) for pool in shares.unbind(1)], -1)
        goal, banned = self._ground(percept, roles.sigmoid() * attended[..., None], reading)
        tolls = 4 * F.softplus(5 * self.toll(percept.entities[..., PLACES:])[..., 0])
        avoided = _mix(banned.sigmoid(), percept.entities[..., :NEARBY])
        flow = self._look_ahead(percept.view, goal, tolls + _BAN_TOLL * banned.sigmoid() ** 2)
        grounds = torch.cat([_mix(goal.exp(), percept.entities), avoided, flow, percept.compass], -1)
        mind = self.motor_in(self.drop(torch.cat([memory, percept.summary, reading], -1)))
        out = self.motor_head(mind + self.motor_grounds(grounds))
        legal = torch.as_tensor(percept.view.legal, device=out.device)
        # The critic must not see the chosen words: a baseline that did would cancel their advantage.
        value = self.critic(torch.cat([memory, percept.summary], -1))[:, 0]
        return Decision(out.masked_fill(~legal, NEVER), value, goal, banned)

    def _ground(self, percept: Percept, roles: Tensor, reading: Tensor) -> tuple[Tensor, Tensor]:
        """For each entity: the log-probability that it is the goal, and the logit that it is banned."""
        text = percept.text
        evidence = (text.matches.mT @ roles).float()  # that it is named in each of the roles
        links = torch.as_tensor(percept.view.links, device=roles.device).long()
        landmarks = evidence[..., 1].gather(1, links.flatten(1)).view_as(links)
        lead = evidence - evidence.amax(1, keepdim=True)
        packing = Packing(F.pad(text.name_lengths[:, 1:] > 0, (1, 0), value=True))
        clues = 2 * packing.pack(torch.cat([evidence, lead, landmarks], -1))
        features = [packing.pack(percept.entities), clues, packing.pack(text.name_lengths)[:, None] / 3]
        hidden = self.entity_in(torch.cat(features, -1)).add_(packing.spread(self.entity_query(reading)))
        goal, banned = self.entity_head(hidden.relu_()).unbind(-1)
        goal = 3 * goal + self.sharpness.exp() * packing.pack(evidence[..., 0])
        return packing.pad(goal, NEVER).log_softmax(1), packing.pad(4 * banned - 4, NEVER)

    def _look_ahead(self, view: View, goal: Tensor, tolls: Tensor) -> Tensor:
        """How the cells around the robot compare in value, and how sure the goal behind each value is."""
        if not self.design.look_ahead:
            return goal.new_zeros(len(goal), _FLOW)
        rewards, tolls = _REWARD_SCALE * goal.clamp(min=-100), F.pad(tolls[:, 1:], (1, 0), value=1.0)
        arrays = (tensor.detach().cpu().numpy() for tensor in (rewards, tolls))
        found = propagate(view.cells, view.exits, view.pose, *arrays)
        sources, crossed = (torch.as_tensor(array, device=goal.device) for array in found)
        walled, sources = sources < 0, sources.clamp(min=0)
        costs = (crossed * tolls[:, None]).sum(-1)
        values = (rewards.gather(1, sources) - costs).masked_fill(walled, 10 * NEVER)
        sure = goal.gather(1, sources).exp()
        behind = values.amax(1, keepdim=True) - values
        far = (costs[:, 4:] + 1).log() / 3
        return torch.cat([2 * sure * (2 * values).softmax(1), sure / (1 + behind / 3), far], -1)

    def _embed(self, codes: Tensor) -> Tensor:
        rows = torch.searchsorted(self.codes, codes.contiguous()).clamp(max=len(self.codes) - 1)
        known = self.codes[rows] == codes
        if self.training:
            known &= (torch.rand_like(codes) >= self.design.word_dropout) | (codes == 0)
        vectors: Tensor = self.embedding(torch.where(known, rows, len(self.codes)))
        return vectors


def _shares(weights: Tensor) -> Tensor:
    return weights / (weights.sum(-1, keepdim=True) + 1e-2)


def _mix(weights: Tensor, rows: Tensor) -> Tensor:
    return (weights[:, None] @ rows)[:, 0]
