/* The forward filter of an environment. The set of possible states is kept apart from the belief,
 * and each probability is a weight times exp(scale), so that nothing is lost to underflow. */
#ifndef VERGE_FILTER_H
#define VERGE_FILTER_H

#include <float.h>

#include "values.h"

/* `trigger` is -1 if there is none. */
typedef struct {
  int from, to, trigger;
  double probability;
} verge_transition;

/* A matrix with a row for each origin, and each origin's possible targets. */
typedef struct {
  double *matrix;
  uint64_t *targets;
} verge_transit;

typedef struct {
  int size, transitions, triggers;
  int64_t period;
  const double *initial;
  const verge_transition *transition;
  verge_filter *filter;
  uint8_t *enabled; /* each trigger's truth */
  double *belief, *weights, *scales, *logarithms;
  double *evidence; /* the logarithm of each state's likelihood */
  double *origins;  /* for each state, where the last move came from */
  verge_transit single, power, spare;
} verge_environment;

static inline double verge_exp(double power) {
  return power == 0 ? 1 : power < -700 ? 0 : exp(power);
}

/* The logarithm of a density, which is minus infinity only outside its support. */
static inline double verge_density(double logarithm, bool inside) {
  return logarithm > -1e200 ? logarithm : inside ? -1e200 : -INFINITY;
}

static inline double verge_log_sum(double a, double b) {
  const double top = fmax(a, b);
  return isinf(top) ? top : top + log1p(exp(fmin(a, b) - top));
}

/* Adds to a state's evidence, and gives the states that it does not rule out. */
static inline uint64_t verge_observe(const verge_environment *e, int state, double density) {
  if (!(density > -INFINITY)) {
    return ~(UINT64_C(1) << state);
  }
  e->evidence[state] += fmin(density, 1e200);
  return UINT64_MAX;
}

static inline int verge_enabled(const verge_environment *e, const verge_transition *transition) {
  return transition->trigger < 0 ? VERGE_YES : e->enabled[transition->trigger];
}

/* Builds one step. A transition whose trigger is not known keeps a share too small to show. */
static inline void verge_build(const verge_environment *e) {
  const int size = e->size;
  double *matrix = e->single.matrix;
  for (int from = 0; from < size; from++) {
    e->single.targets[from] = 0;
    for (int to = 0; to < size; to++) {
      matrix[from * size + to] = from == to;
    }
  }
  for (int index = 0; index < e->transitions; index++) {
    const verge_transition *each = &e->transition[index];
    if (each->probability > 0 && verge_enabled(e, each) != VERGE_NO) {
      const double share = each->probability * (verge_enabled(e, each) == VERGE_YES ? 1 : 1e-15);
      e->single.targets[each->from] |= UINT64_C(1) << each->to;
      matrix[each->from * size + each->to] += share;
      matrix[each->from * size + each->from] -= share;
    }
  }
  for (int state = 0; state < size; state++) {
    if (matrix[state * size + state] > 1e-12) {
      e->single.targets[state] |= UINT64_C(1) << state;
    } else {
      matrix[state * size + state] = 0;
    }
  }
}

static inline uint64_t verge_image(int size, verge_transit transit, uint64_t states) {
  uint64_t image = 0;
  for (int state = 0; state < size; state++) {
    image |= states >> state & 1 ? transit.targets[state] : 0;
  }
  return image;
}

/* One transit and then another, in whichever buffer the first is not. */
static inline verge_transit verge_compose(const verge_environment *e, verge_transit first,
                                          verge_transit second) {
  const int size = e->size;
  const verge_transit result = first.matrix == e->power.matrix ? e->spare : e->power;
  for (int from = 0; from < size; from++) {
    double total = 0;
    for (int to = 0; to < size; to++) {
      double sum = 0;
      for (int via = 0; via < size; via++) {
        sum += first.matrix[from * size + via] * second.matrix[via * size + to];
      }
      result.matrix[from * size + to] = sum;
      total += sum;
    }
    for (int to = 0; to < size; to++) {
      result.matrix[from * size + to] /= total;
    }
    result.targets[from] = verge_image(size, second, first.targets[from]);
  }
  return result;
}

/* One or more steps, by squaring. */
static inline verge_transit verge_over(const verge_environment *e, int64_t steps) {
  verge_transit power = e->single;
  int64_t bit = 1;
  while (bit <= steps / 2) {
    bit *= 2;
  }
  while ((bit /= 2) > 0) {
    power = verge_compose(e, power, power);
    power = steps & bit ? verge_compose(e, power, e->single) : power;
  }
  return power;
}

static inline void verge_move(const verge_environment *e, const double *matrix) {
  const int size = e->size;
  const bool faint = e->filter->faint;
  for (int from = 0; faint && from < size; from++) {
    e->logarithms[from] = log(e->weights[from]) + e->scales[from];
  }
  for (int to = 0; to < size; to++) {
    double top = faint ? -DBL_MAX : 0, sum = 0, *origins = &e->origins[to * size];
    for (int from = 0; faint && from < size; from++) {
      top = matrix[from * size + to] > 0 ? fmax(top, e->logarithms[from]) : top;
    }
    for (int from = 0; from < size; from++) {
      const double chance = matrix[from * size + to];
      origins[from] =
          chance > 0 ? (faint ? verge_exp(e->logarithms[from] - top) : e->belief[from]) * chance : 0;
      sum += origins[from];
    }
    for (int from = 0; from < size; from++) {
      origins[from] = sum > 0 ? origins[from] / sum : e->belief[from];
    }
    e->weights[to] = sum;
    e->scales[to] = top;
  }
  e->filter->moved = true;
}

static inline void verge_restart(const verge_environment *e) {
  for (int state = 0; state < e->size; state++) {
    e->weights[state] = 1;
    e->scales[state] = 0;
    memcpy(&e->origins[state * e->size], e->belief, (size_t)e->size * sizeof(double));
  }
  e->filter->moved = true;
}

/* Weighs the possible states by the evidence, and normalises. False if nothing is left. */
static inline bool verge_weigh(const verge_environment *e) {
  double top = -INFINITY, total = 0;
  for (int state = 0; state < e->size; state++) {
    if (!(e->filter->possible >> state & 1) || e->weights[state] == 0) {
      e->weights[state] = 0;
      e->scales[state] = -INFINITY;
    }
    e->scales[state] += e->evidence[state];
    top = fmax(top, e->scales[state]);
  }
  if (top == -INFINITY) {
    return false;
  }
  for (int state = 0; state < e->size; state++) {
    e->scales[state] -= top;
    e->belief[state] = e->weights[state] * verge_exp(e->scales[state]);
    total += e->belief[state];
  }
  e->filter->faint = false;
  for (int state = 0; state < e->size; state++) {
    e->belief[state] /= total;
    e->filter->faint |= e->belief[state] < 1e-100 && e->weights[state] > 0;
  }
  return true;
}

/* How many steps are due by a sample. */
static inline int64_t verge_steps(const verge_environment *e, int64_t time) {
  verge_filter *filter = e->filter;
  if (!filter->started) {
    filter->started = filter->faint = true;
    filter->stepped = time;
    for (int state = 0; state < e->size; state++) {
      e->belief[state] = e->weights[state] = e->initial[state];
      filter->possible |= (uint64_t)(e->initial[state] > 0) << state;
    }
    return 0;
  }
  const int64_t steps = e->period == 0 ? 1 : (time - filter->stepped) / e->period;
  filter->stepped += steps * e->period;
  return steps;
}

/* Takes a sample. `keys` has each state's condition and then the triggers; `allowed` is what
 * verge_observe has left. */
static inline void verge_update(const verge_environment *e, int64_t time, const verge_range *keys,
                                uint64_t allowed) {
  verge_filter *filter = e->filter;
  const uint64_t all = UINT64_MAX >> (64 - e->size);
  filter->moved = false;
  filter->changed = !filter->started;
  for (int index = 0; index < e->triggers; index++) {
    filter->changed |= e->enabled[index] != verge_truth(keys[e->size + index]);
    e->enabled[index] = verge_truth(keys[e->size + index]);
  }
  if (filter->changed) {
    verge_build(e);
  }
  for (int state = 0; state < e->size; state++) {
    allowed &= ~((uint64_t)(keys[state].upper < 0) << state) & all;
  }

  /* With a period, evidence that is otherwise impossible is tried with one more step. */
  int64_t steps = verge_steps(e, time);
  verge_transit transit = verge_over(e, steps);
  const uint64_t reached = steps ? verge_image(e->size, transit, filter->possible) : filter->possible;
  if (!(reached & allowed) && e->period > 0) {
    transit = verge_over(e, ++steps);
  }
  if (steps > 0) {
    filter->possible = verge_image(e->size, transit, filter->possible);
    verge_move(e, transit.matrix);
  }
  filter->possible &= allowed;
  if (!filter->possible) {
    filter->surprised = true;
    filter->possible = allowed ? allowed : all;
    verge_restart(e);
  }

  /* What the states' evidence has in common would swamp the belief at an outlier. */
  double top = -DBL_MAX;
  for (int state = 0; state < e->size; state++) {
    top = filter->possible >> state & 1 ? fmax(top, e->evidence[state]) : top;
  }
  for (int state = 0; state < e->size; state++) {
    e->evidence[state] = allowed ? e->evidence[state] - top : 0;
  }
  if (!verge_weigh(e)) {
    verge_restart(e);
    verge_weigh(e);
  }
  memset(e->evidence, 0, (size_t)e->size * sizeof(double));
}

#endif
