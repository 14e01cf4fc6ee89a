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

/* A sliding window has three sections. Each entry of the front holds the best value from itself to
 * the front's end. The middle and the back have a best value each, and the back takes the new
 * entries. A sweep, a little at each step, joins the middle to the front, and then the back becomes
 * the middle. So no step takes longer for a wider window, and none branches on the values. */
static inline void verge_slide(verge_slider *window, verge_entry *entries, uint32_t size,
                               int64_t time, verge_range value, uint8_t *fault) {
  if (window->end - window->start == size) {
    *fault = VERGE_TOO_FAST;
    return;
  }
  entries[window->end & (size - 1)].time = time;
  entries[window->end++ & (size - 1)].value = value;
  window->in_back = verge_or(window->in_back, value);
}

/* The best value in a sliding window, which forgets what came before a time. */
static inline verge_range verge_once(verge_slider *window, verge_entry *entries, uint32_t size,
                                     int64_t since) {
  int64_t start = window->start, swept = window->swept;
  while (start < window->end && entries[start & (size - 1)].time < since) {
    start++;
  }
  for (bool idle = true;;) {
    /* The sweep must be through the middle before the front has run out. */
    for (; swept > start && (idle || swept + start > 2 * window->middle); swept--, idle = false) {
      verge_range *value = &entries[(swept - 1) & (size - 1)].value;
      *value = verge_or(*value, entries[swept & (size - 1)].value);
    }
    if (swept > start || window->middle == window->end) {
      break;
    }
    window->middle = window->back;
    window->back = window->end;
    window->in_middle = window->in_back;
    window->in_back = verge_exactly(VERGE_BOTTOM);
    swept = window->end - 1;
  }
  window->start = start;
  window->swept = swept;
  return start == window->end ? verge_exactly(VERGE_BOTTOM)
                              : verge_or(entries[start & (size - 1)].value,
                                         verge_or(window->in_middle, window->in_back));
}

/* A stopwatch has an entry for each change of a truth: how long until then it had held (as
 * `lower`) and had been in doubt (as `upper`). Gives those totals at a time. */
static inline verge_range verge_totals(const verge_queue *queue, const verge_entry *entries,
                                       uint32_t size, int truth, int64_t time) {
  uint32_t passed = 0, most = queue->end - queue->start; /* the entries up to that time */
  /* It is most often in the last stretch or in the first, so those are tried before halving. */
  for (int tries = 0; passed < most; tries++) {
    const uint32_t probe = tries == 0 ? most - 1 : tries < 3 ? passed : (passed + most) / 2;
    if (entries[(queue->start + probe) & (size - 1)].time <= time) {
      passed = probe + 1;
    } else {
      most = probe;
    }
  }
  if (passed == 0) {
    return verge_exactly(0);
  }
  /* A total grew after this edge only if it is greater at the next. */
  const uint32_t next = queue->start + passed;
  const verge_entry *edge = &entries[(next - 1) & (size - 1)];
  const verge_range cap = next != queue->end ? entries[next & (size - 1)].value
                                             : verge_between(truth == VERGE_YES ? INT64_MAX : 0,
                                                             truth == VERGE_MAYBE ? INT64_MAX : 0);
  const int64_t elapsed = time - edge->time;
  return verge_between(edge->value.lower + (cap.lower > edge->value.lower ? elapsed : 0),
                       edge->value.upper + (cap.upper > edge->value.upper ? elapsed : 0));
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
