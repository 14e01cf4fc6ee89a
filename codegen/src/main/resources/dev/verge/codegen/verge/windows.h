/* Formulas that look a bounded way ahead. Each part has a byte for each recent sample, with its
 * truth in six lanes: under the worst and the best reading of missing data, and under the worst
 * future, no future and the best future. A step works out again the bytes that are not settled,
 * or only some of them where it can tell that the others stand. */
#ifndef VERGE_WINDOWS_H
#define VERGE_WINDOWS_H

#include "values.h"

enum {
  VERGE_LOWER = 007, VERGE_UPPER = 070, VERGE_LANES = 077,
  VERGE_WORST = 011, VERGE_ENDED = 022, VERGE_BEST = 044
};

enum { VERGE_LEAF, VERGE_AND, VERGE_NEXT, VERGE_PREVIOUS, VERGE_UNTIL, VERGE_SINCE };

/* Operands come before their operator; a `left` of -1 is "true". A `dual` of VERGE_LANES negates
 * the operands and the result, which makes "or" of "and", and "release" of "until". */
typedef struct {
  int kind, dual, left, right;
  int64_t from, to;
} verge_node;

typedef struct {
  const verge_node *nodes;
  int count;
  int64_t size; /* samples kept: a power of two */
  verge_timeline *line;
  int64_t *times;
  verge_progress *progress; /* by node */
  uint8_t *lanes;
  uint8_t *fault;
} verge_network;

static inline uint8_t *verge_lanes(const verge_network *net, int node, int64_t at) {
  return &net->lanes[node * net->size + (at & (net->size - 1))];
}

static inline int verge_operand(const verge_network *net, int node, int dual, int64_t at) {
  return node < 0 ? VERGE_LANES : *verge_lanes(net, node, at) ^ dual;
}

static inline int64_t verge_time(const verge_network *net, int64_t at) {
  return net->times[at & (net->size - 1)];
}

static inline int64_t verge_oldest(const verge_network *net) {
  return verge_greatest(0, net->line->count - net->size);
}

/* The lanes in which a sample yet to come is a witness. */
static inline int verge_hopeful(int dual) { return dual ? VERGE_WORST : VERGE_BEST; }

/* Every change of a byte goes through here, so that it is noted. */
static inline void verge_put(const verge_network *net, int node, int64_t at, int lanes) {
  uint8_t *place = verge_lanes(net, node, at);
  if (*place == lanes) {
    return;
  }
  if (at < net->line->judged) {
    net->progress[node].from = verge_min_int(net->progress[node].from, at);
    net->progress[node].to = verge_greatest(net->progress[node].to, at + 1);
  }
  for (int lane = 0; node == net->count - 1 && lane < 6; lane++) {
    net->line->held[lane] += (lanes >> lane & 1) - (*place >> lane & 1);
  }
  *place = (uint8_t)lanes;
}

/* Adds a sample. Each leaf must then be set. */
static inline void verge_extend(const verge_network *net, int64_t time) {
  int64_t *place = &net->times[net->line->count & (net->size - 1)];
  if (net->line->count++ == 0) {
    net->line->start = time;
  }
  net->line->forgotten = *place;
  *place = time;
  for (int node = 0; node < net->count; node++) {
    *verge_lanes(net, node, net->line->count - 1) = 0;
  }
}

static inline void verge_set_leaf(const verge_network *net, int node, verge_range value) {
  verge_put(net, node, net->line->count - 1,
            (value.lower >= 0 ? VERGE_LOWER : 0) | (value.upper >= 0 ? VERGE_UPPER : 0));
}

/* One lane of a bounded "until" or "since". The first witness and the first break of the left
 * side only ever move on, so this is linear in the samples kept. */
static inline void verge_sweep(const verge_network *net, int index, int lane) {
  const verge_node *node = &net->nodes[index];
  const int step = node->kind == VERGE_UNTIL ? 1 : -1;
  const int64_t count = net->line->count;
  const int64_t first = step > 0 ? net->progress[index].settled : count - 1;
  const int64_t end = step > 0 ? count : net->progress[index].settled - 1;
  const int64_t edge = step > 0 ? count : verge_oldest(net) - 1;
  int64_t stop = first, witness = first;
  for (int64_t at = first; at != end; at += step) {
    const int64_t time = verge_time(net, at);
    stop = stop == at - step ? at : stop;
    witness = witness == at - step ? at : witness;
    while (stop != edge && (verge_operand(net, node->left, node->dual, stop) & lane)) {
      stop += step;
    }
    while (witness != edge && ((verge_time(net, witness) - time) * step < node->from ||
                               !(verge_operand(net, node->right, node->dual, witness) & lane))) {
      witness += step;
    }
    const bool found = witness != edge && (stop - witness) * step >= 0 &&
                       (verge_time(net, witness) - time) * step <= node->to;
    const bool awaited = step > 0 && stop == edge && (verge_hopeful(node->dual) & lane) &&
                         net->line->closed - time < node->to;
    const int truth = ((found || awaited ? lane : 0) ^ node->dual) & lane;
    verge_put(net, index, at, (*verge_lanes(net, index, at) & ~lane) | truth);
  }
}

static inline bool verge_is_leaf(const verge_network *net, int node) {
  return node < 0 || net->nodes[node].kind == VERGE_LEAF;
}

/* Steps a bounded "until" of leaves if no new sample is a witness or breaks its left side, and
 * says whether so. Then the open windows only go on waiting, and the oldest may close. */
static inline bool verge_wait(const verge_network *net, int index) {
  const verge_node *node = &net->nodes[index];
  const verge_timeline *line = net->line;
  if (node->kind != VERGE_UNTIL || !verge_is_leaf(net, node->left) ||
      !verge_is_leaf(net, node->right)) {
    return false;
  }
  for (int64_t at = line->judged; at < line->count; at++) {
    if (verge_operand(net, node->left, node->dual, at) != VERGE_LANES ||
        verge_operand(net, node->right, node->dual, at) != 0) {
      return false;
    }
    verge_put(net, index, at, verge_hopeful(node->dual) ^ node->dual);
  }
  for (int64_t at = net->progress[index].settled;
       at < line->count && line->closed - verge_time(net, at) >= node->to; at++) {
    const int ended = *verge_lanes(net, index, at) & VERGE_ENDED;
    verge_put(net, index, at, ended >> 1 | ended | ended << 1);
  }
  return true;
}

/* The byte of an operator that needs no sweep. A "since" here has no window. */
static inline int verge_local(const verge_network *net, int index, int64_t at) {
  const verge_node *node = &net->nodes[index];
  const int dual = node->dual;
  switch (node->kind) {
  case VERGE_AND:
    return verge_operand(net, node->left, dual, at) & verge_operand(net, node->right, dual, at);
  case VERGE_NEXT:
    return at + 1 == net->line->count ? verge_hopeful(dual)
                                      : verge_operand(net, node->right, dual, at + 1);
  case VERGE_PREVIOUS:
    return at == 0 ? 0 : verge_operand(net, node->right, dual, at - 1);
  default:
    return verge_operand(net, node->right, dual, at) |
           (verge_operand(net, node->left, dual, at) &
            (at == 0 ? 0 : verge_operand(net, index, dual, at - 1)));
  }
}

/* Of the older samples, an "and" needs only those at which an operand has changed. */
static inline void verge_step_local(const verge_network *net, int index) {
  const verge_node *node = &net->nodes[index];
  int64_t from = net->progress[index].settled, to = net->line->judged;
  if (node->kind == VERGE_AND) {
    const verge_progress *left = &net->progress[node->left], *right = &net->progress[node->right];
    from = verge_greatest(from, verge_min_int(left->from, right->from));
    to = verge_greatest(left->to, right->to);
  }
  for (int64_t at = from; at < to; at++) {
    verge_put(net, index, at, verge_local(net, index, at) ^ node->dual);
  }
  for (int64_t at = net->line->judged; at < net->line->count; at++) {
    verge_put(net, index, at, verge_local(net, index, at) ^ node->dual);
  }
}

/* Whether a node needs a sample that has been forgotten. */
static inline bool verge_overrun(const verge_network *net, const verge_node *node, int64_t first) {
  const int64_t oldest = verge_oldest(net);
  if (oldest == 0) {
    return false;
  }
  if (node->kind == VERGE_SINCE && node->to != VERGE_NEVER) {
    return first < oldest || verge_time(net, first) - net->line->forgotten <= node->to;
  }
  return first - (node->kind == VERGE_SINCE || node->kind == VERGE_PREVIOUS) < oldest;
}

/* Brings every node up to date, given that no further sample will have a time up to `closed`. */
static inline void verge_settle(const verge_network *net, int64_t closed) {
  const int64_t count = net->line->count;
  net->line->closed = closed;
  for (int index = 0; index < net->count; index++) {
    const verge_node *node = &net->nodes[index];
    int64_t *settled = &net->progress[index].settled;
    net->progress[index].from = count;
    net->progress[index].to = 0;
    if (*settled < count && verge_overrun(net, node, *settled)) {
      *net->fault = VERGE_TOO_FAST;
      return;
    }
    if (node->to == VERGE_NEVER && node->kind != VERGE_LEAF) {
      verge_step_local(net, index);
    } else if (node->to != VERGE_NEVER && !verge_wait(net, index)) {
      for (int lane = 1; lane < VERGE_LANES; lane *= 2) {
        verge_sweep(net, index, lane);
      }
    }
    for (; *settled < count; ++*settled) {
      const int lanes = *verge_lanes(net, index, *settled);
      if ((lanes ^ lanes >> 2) & VERGE_WORST) {
        break;
      }
    }
  }
  net->line->judged = count;
}

/* Notes, from the counts of p's failures in the two readings, whether one has just become certain
 * or possible. */
static inline void verge_count_failures(verge_fold *fold, int64_t lower, int64_t upper) {
  fold->failed = upper > fold->counted[1];
  fold->undecided = lower - fold->counted[0] > upper - fold->counted[1];
  fold->counted[0] = lower;
  fold->counted[1] = upper;
}

/* "Eventually" or its dual, with no window, of the last node at the first sample. */
static inline int verge_ever(const verge_network *net, verge_fold *fold, int dual) {
  int64_t witnesses[6];
  int found = verge_hopeful(dual);
  for (int lane = 0; lane < 6; lane++) {
    witnesses[lane] = dual ? net->line->judged - net->line->held[lane] : net->line->held[lane];
    found |= (witnesses[lane] > 0) << lane;
  }
  verge_count_failures(fold, witnesses[2], witnesses[5]);
  return found ^ dual;
}

/* "Until" at the first sample alone, in constant memory: settled samples are folded away.
 * For its dual, G p, it also tells whether a failure of p has just become certain or possible. */
static inline int verge_from_start(const verge_network *net, verge_fold *fold, int dual, int left,
                                   int right, int64_t from, int64_t to) {
  if (left < 0 && right == net->count - 1 && from == 0 && to == VERGE_NEVER) {
    return verge_ever(net, fold, dual);
  }
  const int64_t settled =
      verge_min_int(net->progress[right].settled, net->progress[left < 0 ? right : left].settled);
  int found = fold->found, broken = fold->broken;
  int64_t lower = fold->settled[0], upper = fold->settled[1];
  for (int64_t at = fold->cursor; !fold->done && !*net->fault && at < net->line->count; at++) {
    const int64_t distance = verge_time(net, at) - net->line->start;
    if (distance > to) {
      fold->done = at == fold->cursor;
      break;
    }
    const int witness = distance < from ? 0 : verge_operand(net, right, dual, at);
    found |= witness & ~broken;
    broken |= VERGE_LANES ^ verge_operand(net, left, dual, at);
    lower += (witness & VERGE_LOWER & VERGE_BEST) != 0;
    upper += (witness & VERGE_UPPER & VERGE_BEST) != 0;
    if (at < settled) {
      fold->cursor = at + 1;
      fold->found = (uint8_t)found;
      fold->broken = (uint8_t)broken;
      fold->settled[0] = lower;
      fold->settled[1] = upper;
    }
  }
  verge_count_failures(fold, lower, upper);
  if (net->line->closed - net->line->start < to) {
    found |= verge_hopeful(dual) & ~broken;
  }
  return found ^ dual;
}

static inline uint8_t verge_lanes_verdict(int lanes) {
  return !(lanes & VERGE_UPPER & VERGE_BEST)  ? VERGE_VIOLATED
         : lanes & VERGE_LOWER & VERGE_WORST ? VERGE_SATISFIED
         : lanes & VERGE_LOWER & VERGE_ENDED ? VERGE_CURRENTLY_SATISFIED
         : lanes & VERGE_UPPER & VERGE_ENDED ? VERGE_UNKNOWN
                                             : VERGE_CURRENTLY_VIOLATED;
}

#endif
