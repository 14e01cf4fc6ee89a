/* Formulas that look a bounded way ahead. Each part has a byte for each recent sample, with its
 * truth in six lanes: under the worst and the best reading of missing data, and under the worst
 * future, no future and the best future. A step works out again the bytes that are not settled. */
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
  int64_t *settled; /* by node, the first sample whose byte may yet change */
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

/* Adds a sample. Each leaf must then be set. */
static inline void verge_extend(const verge_network *net, int64_t time) {
  int64_t *place = &net->times[net->line->count & (net->size - 1)];
  if (net->line->count++ == 0) {
    net->line->start = time;
  }
  net->line->forgotten = *place;
  *place = time;
}

static inline void verge_set_leaf(const verge_network *net, int node, verge_range value) {
  *verge_lanes(net, node, net->line->count - 1) =
      (uint8_t)((value.lower >= 0 ? VERGE_LOWER : 0) | (value.upper >= 0 ? VERGE_UPPER : 0));
}

/* One lane of a bounded "until" or "since". The first witness and the first break of the left
 * side only ever move on, so this is linear in the samples kept. */
static inline void verge_sweep(const verge_network *net, int index, int lane) {
  const verge_node *node = &net->nodes[index];
  const int step = node->kind == VERGE_UNTIL ? 1 : -1;
  const int64_t count = net->line->count;
  const int64_t first = step > 0 ? net->settled[index] : count - 1;
  const int64_t end = step > 0 ? count : net->settled[index] - 1;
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
    uint8_t *lanes = verge_lanes(net, index, at);
    *lanes = (uint8_t)((*lanes & ~lane) | (((found || awaited ? lane : 0) ^ node->dual) & lane));
  }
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
    int64_t *settled = &net->settled[index];
    if (*settled < count && verge_overrun(net, node, *settled)) {
      *net->fault = VERGE_TOO_FAST;
      return;
    }
    if (node->to != VERGE_NEVER) {
      for (int lane = 1; lane < VERGE_LANES; lane *= 2) {
        verge_sweep(net, index, lane);
      }
    } else if (node->kind != VERGE_LEAF) {
      for (int64_t at = *settled; at < count; at++) {
        *verge_lanes(net, index, at) = (uint8_t)(verge_local(net, index, at) ^ node->dual);
      }
    }
    for (; *settled < count; ++*settled) {
      const int lanes = *verge_lanes(net, index, *settled);
      if ((lanes ^ lanes >> 2) & VERGE_WORST) {
        break;
      }
    }
  }
}

/* "Until" at the first sample alone, in constant memory: settled samples are folded away.
 * For its dual, G p, it also tells whether a failure of p has just become certain or possible. */
static inline int verge_from_start(const verge_network *net, verge_fold *fold, int dual, int left,
                                   int right, int64_t from, int64_t to) {
  const int64_t settled = verge_min_int(net->settled[right], net->settled[left < 0 ? right : left]);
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
  fold->failed = upper > fold->counted[1];
  fold->undecided = lower - fold->counted[0] > upper - fold->counted[1];
  fold->counted[0] = lower;
  fold->counted[1] = upper;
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
