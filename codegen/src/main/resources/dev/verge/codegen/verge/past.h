/* Looking back in time. Each buffer is a ring whose size is a power of two. */
#ifndef VERGE_PAST_H
#define VERGE_PAST_H

#include "values.h"

static inline void verge_push(verge_queue *queue, verge_entry *entries, uint32_t size,
                              int64_t time, verge_range value, uint8_t *fault) {
  if ((uint32_t)(queue->end - queue->start) == size) {
    *fault = VERGE_TOO_FAST;
    return;
  }
  entries[queue->end & (size - 1)].time = time;
  entries[queue->end++ & (size - 1)].value = value;
}

/* Takes the oldest entry if it is no later than a time; else gives null. */
static inline const verge_entry *verge_take(verge_queue *queue, const verge_entry *entries,
                                            uint32_t size, int64_t until) {
  const verge_entry *first = &entries[queue->start & (size - 1)];
  if (queue->start == queue->end || first->time > until) {
    return NULL;
  }
  queue->start++;
  return first;
}

/* A wedge holds the keys that no later one has matched, so its first is the greatest. */
static inline void verge_wedge(verge_queue *wedge, verge_mark *marks, uint32_t size, int64_t time,
                               int64_t key, uint8_t *fault) {
  uint32_t end = wedge->end;
  while (end != wedge->start && marks[(end - 1) & (size - 1)].key <= key) {
    end--;
  }
  if ((uint32_t)(end - wedge->start) == size) {
    *fault = VERGE_TOO_FAST;
    return;
  }
  marks[end & (size - 1)].time = time;
  marks[end & (size - 1)].key = key;
  wedge->end = end + 1;
}

static inline int64_t verge_peak(verge_queue *wedge, const verge_mark *marks, uint32_t size,
                                 int64_t since) {
  for (; wedge->start != wedge->end; wedge->start++) {
    if (marks[wedge->start & (size - 1)].time >= since) {
      return marks[wedge->start & (size - 1)].key;
    }
  }
  return VERGE_BOTTOM;
}

/* Adds to a sliding window, which has a wedge for each bound. */
static inline void verge_slide(verge_queue *wedges, verge_mark *marks, uint32_t size, int64_t time,
                               verge_range value, uint8_t *fault) {
  verge_wedge(wedges, marks, size, time, value.lower, fault);
  verge_wedge(wedges + 1, marks + size, size, time, value.upper, fault);
}

/* The best value in a sliding window, which forgets what came before a time. */
static inline verge_range verge_once(verge_queue *wedges, const verge_mark *marks, uint32_t size,
                                     int64_t since) {
  return verge_between(verge_peak(wedges, marks, size, since),
                       verge_peak(wedges + 1, marks + size, size, since));
}

/* A stopwatch has an entry for each change of a truth: how long until then it had held (as
 * `lower`) and had been in doubt (as `upper`). Gives those totals at a time. */
static inline verge_range verge_totals(const verge_queue *queue, const verge_entry *entries,
                                       uint32_t size, int truth, int64_t time) {
  verge_range cap = verge_between(truth == VERGE_YES ? INT64_MAX : 0,
                                  truth == VERGE_MAYBE ? INT64_MAX : 0);
  for (uint32_t index = queue->end; index != queue->start; index--) {
    const verge_entry *edge = &entries[(index - 1) & (size - 1)];
    if (edge->time <= time) {
      /* A total grew after this edge only if it is greater at the next. */
      const int64_t elapsed = time - edge->time;
      return verge_between(edge->value.lower + (cap.lower > edge->value.lower ? elapsed : 0),
                           edge->value.upper + (cap.upper > edge->value.upper ? elapsed : 0));
    }
    cap = edge->value;
  }
  return verge_exactly(0);
}

/* The seconds for which a truth, which was `*last` until now, held in a window. */
static inline double verge_duration(verge_queue *queue, verge_entry *entries, uint32_t size,
                                    uint8_t *last, uint8_t truth, int64_t from, int64_t to,
                                    int64_t now, uint8_t *fault) {
  const int64_t oldest = now - (to == VERGE_NEVER ? from : to);
  while ((uint32_t)(queue->end - queue->start) > 1 &&
         entries[(queue->start + 1) & (size - 1)].time <= oldest) {
    queue->start++;
  }
  if (truth != *last) {
    verge_push(queue, entries, size, now, verge_totals(queue, entries, size, *last, now), fault);
    *last = truth;
  }
  const verge_range end = verge_totals(queue, entries, size, truth, now - from);
  const verge_range start =
      to == VERGE_NEVER ? verge_exactly(0) : verge_totals(queue, entries, size, truth, oldest);
  return end.upper > start.upper ? NAN : (double)(end.lower - start.lower) / 1e9;
}

#endif
