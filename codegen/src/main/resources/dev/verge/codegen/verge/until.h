/* "Until" and "since" with a bounded window. A step works out only the samples that a change can
 * reach, and those a run of equal values at a time. "Since" is "until" in a mirror: positions
 * here count backwards for it, with the sample i at ~i and at the negative of its time. */
#ifndef VERGE_UNTIL_H
#define VERGE_UNTIL_H

#include "network.h"

static inline bool verge_mirrors(const verge_part *part) { return part->node->kind == VERGE_SINCE; }

static inline verge_span verge_view(const verge_part *part, int64_t from, int64_t to) {
  const verge_span plain = {from, to}, mirrored = {-to, -from};
  return verge_mirrors(part) ? mirrored : plain;
}

static inline int64_t verge_moment(const verge_part *part, int64_t at) {
  return verge_mirrors(part) ? -verge_time(part->net, ~at) : verge_time(part->net, at);
}

/* As verge_first, for a truth. A null track is true throughout. */
static inline int64_t verge_ahead(const verge_part *part, const uint64_t *track, bool truth,
                                  int64_t from, int64_t to) {
  const int64_t words = part->net->words;
  return !track                ? (truth ? from : to)
         : verge_mirrors(part) ? -verge_after_last(track, words, truth == part->yes, -to, -from)
                               : verge_first(track, words, truth == part->yes, from, to);
}

/* Likewise, as verge_after_last. */
static inline int64_t verge_behind(const verge_part *part, const uint64_t *track, bool truth,
                                   int64_t from, int64_t to) {
  const int64_t words = part->net->words;
  return !track                ? (truth ? to : from)
         : verge_mirrors(part) ? -verge_first(track, words, truth == part->yes, -to, -from)
                               : verge_after_last(track, words, truth == part->yes, from, to);
}

/* The first sample in a range that is at or after a time, or else `to`. It takes the logarithm of
 * the distance from the guess. */
static inline int64_t verge_seek(const verge_part *part, int64_t time, int64_t guess, int64_t from,
                                 int64_t to) {
  int64_t probe = verge_greatest(from, verge_min_int(guess, to - 1));
  for (int64_t stride = 1; from < to; stride = verge_min_int(2 * stride, INT32_MAX)) {
    if (verge_moment(part, probe) >= time) {
      to = probe;
      probe -= stride;
    } else {
      from = probe + 1;
      probe += stride;
    }
    probe = probe >= from && probe < to ? probe : from + (to - from) / 2;
  }
  return to;
}

/* Gives a range one truth. Only the samples that change take time. */
static inline void verge_fill(const verge_part *part, int64_t from, int64_t to, bool truth) {
  while ((from = verge_ahead(part, part->own, !truth, from, to)) < to) {
    const int64_t end = verge_ahead(part, part->own, truth, from, to);
    const verge_span span = verge_view(part, from, end);
    verge_assign(part->own, part->net->words, truth == part->yes, span.from, span.to);
    if (verge_counts(part)) {
      verge_fold *fold = part->net->counted;
      fold->failures[part->lane / 3] += (int32_t)verge_greatest(
          0, verge_min_int(span.to, fold->closes) - verge_greatest(span.from, fold->opens));
    }
    verge_note(part, span.from, span.to);
    from = end;
  }
}

/* Works out the samples of a range. */
static inline void verge_sweep(const verge_part *part, int64_t at, int64_t end) {
  const verge_node *node = part->node;
  const verge_progress *progress = &part->net->progress[part->index];
  const int64_t count = part->net->line->count;
  const int64_t edge = verge_view(part, verge_oldest(part->net), count).to;
  const int64_t lead = count - progress->unripe, width = count - progress->open;
  for (int64_t next; at < end; at = next) {
    const int64_t time = verge_moment(part, at);
    const int64_t stop = verge_ahead(part, part->left, false, at, edge);
    const int64_t reach = verge_min_int(stop + 1, edge);
    const int64_t opens =
        node->from == 0 ? at : verge_seek(part, time + node->from, at + lead, at, reach);
    const int64_t witness = verge_ahead(part, part->right, true, opens, reach);
    bool truth = witness < reach;
    if (stop == at) { /* while the left side is false, a sample can only be its own witness */
      next = verge_ahead(part, part->left, true, at, end);
      next = node->from > 0 ? next : verge_ahead(part, part->right, !truth, at, next);
    } else if (!truth) {
      const bool waits = part->hopeful && !verge_mirrors(part) && stop == edge;
      truth = waits && at >= progress->open;
      next = waits && !truth ? progress->open : reach;
    } else if (verge_moment(part, witness) - time > node->to) {
      truth = false;
      next = verge_seek(part, verge_moment(part, witness) - node->to, witness - width, at, witness);
    } else {
      const int64_t closes = verge_seek(part, time + node->to + 1, at + width, witness, reach);
      next = verge_behind(part, part->right, true, witness, closes);
      if (node->from > 0) {
        next = verge_seek(part, verge_moment(part, next - 1) - node->from + 1, next - lead, at, next);
      }
    }
    verge_fill(part, at, verge_min_int(next, end), truth);
  }
}

/* Works out the earlier samples that can see a change of an operand. One of the right side is seen
 * only from a `distance`. */
static inline void verge_react(const verge_part *part, int64_t from, int64_t to, int64_t distance) {
  const verge_progress *progress = &part->net->progress[part->index];
  const int64_t count = part->net->line->count;
  const verge_span change = verge_view(part, from, to);
  verge_span span = verge_view(part, progress->settled, part->net->line->earlier);
  span.to = verge_min_int(span.to, change.to);
  if (distance > 0) {
    span.to = verge_seek(part, verge_moment(part, change.to - 1) - distance + 1,
                         change.to - (count - progress->unripe), span.from, span.to);
  }
  span.from = verge_seek(part, verge_moment(part, change.from) - part->node->to,
                         change.from - (count - progress->open), span.from, span.to);
  if (span.from < span.to) {
    verge_sweep(part, verge_behind(part, part->left, false, span.from, change.from), span.to);
  }
}

/* Moves on the first samples whose windows have not yet closed, and not yet opened. */
static inline void verge_move_window(const verge_network *net, int index) {
  const verge_node *node = &net->nodes[index];
  const verge_timeline *line = net->line;
  verge_progress *progress = &net->progress[index];
  int64_t open = verge_greatest(progress->open, verge_oldest(net));
  int64_t unripe = verge_greatest(progress->unripe, open);
  progress->closing = open;
  while (open < line->count && line->closed - verge_time(net, open) >= node->to) {
    open++;
  }
  while (unripe < line->count && line->closed - verge_time(net, unripe) >= node->from) {
    unripe++;
  }
  progress->open = open;
  progress->unripe = unripe;
}

/* A new sample changes earlier ones only if it is not as the lane supposed. */
static inline void verge_append_until(const verge_part *part, int64_t at) {
  const verge_node *node = part->node;
  const int64_t words = part->net->words;
  const bool left = !part->left || verge_bit(part->left, words, at) == part->yes;
  const bool right = verge_bit(part->right, words, at) == part->yes;
  const bool truth = (right && node->from == 0) || (left && part->hopeful && node->to > 0);
  verge_append(part->own, words, at, truth == part->yes);
  if (part->net->progress[part->index].settled < at && (part->hopeful ? !left : right)) {
    verge_react(part, at, at + 1, part->hopeful ? 0 : node->from);
  }
}

static inline void verge_step_window(const verge_part *part) {
  const verge_network *net = part->net;
  const verge_node *node = part->node;
  const verge_progress *progress = &net->progress[part->index];
  const int64_t earlier = net->line->earlier;
  if (earlier < net->line->count && verge_mirrors(part)) {
    verge_append(part->own, net->words, earlier, false);
    verge_sweep(part, ~earlier, -earlier);
  } else if (earlier < net->line->count) {
    verge_append_until(part, earlier);
  }
  if (part->hopeful && !verge_mirrors(part) && progress->settled < progress->open) {
    verge_sweep(part, verge_greatest(progress->settled, progress->closing), progress->open);
  }
  for (int side = node->left < 0; side < 2; side++) {
    const int operand = side ? node->right : node->left;
    const verge_span *changes = verge_changes(net, operand);
    for (int change = 0; change < net->progress[operand].changes; change++) {
      verge_react(part, changes[change].from, changes[change].to, side ? node->from : 0);
    }
  }
}

#endif
