/* The exact risk of a requirement. A situation is a state of each environment, numbered with the
 * first as the lowest digit. A phase is a state of the requirement's restarting monitor. */
#ifndef VERGE_RISK_H
#define VERGE_RISK_H

#include "filter.h"

typedef struct {
  int32_t phases, situations, alphabet, environments, horizon;
  const uint16_t *moves; /* by phase and letter: 4 * the next phase + the truth of "violated" */
  const verge_environment *environment;
  const uint16_t *letters; /* by situation */
  double *shares, *low, *high, *spare; /* by phase and situation */
  double *row;                         /* by situation */
} verge_product;

static inline int verge_product_move(const verge_product *p, int32_t phase, int32_t situation) {
  return p->moves[phase * p->alphabet + p->letters[situation]];
}

/* Gives each situation a sum over one environment's states, weighted by its row of a matrix. */
static inline void verge_apply(const verge_product *p, const double *matrix, int size,
                               int32_t stride, double *values) {
  memcpy(p->row, values, (size_t)p->situations * sizeof(double));
  for (int32_t at = 0; at < p->situations; at++) {
    const int state = (int)(at / stride % size);
    values[at] = 0;
    for (int other = 0; other < size; other++) {
      values[at] += matrix[state * size + other] * p->row[at + (other - state) * stride];
    }
  }
}

/* Turns values into those to expect a step later. A transition whose trigger is not known counts
 * where it raises them, if `highest`, or else where it lowers them. */
static inline void verge_expect(const verge_product *p, double *values, bool highest) {
  int32_t stride = 1;
  for (int32_t index = 0; index < p->environments; index++) {
    const verge_environment *e = &p->environment[index];
    verge_apply(p, e->single.matrix, e->size, stride, values);
    for (int number = 0; number < e->transitions; number++) {
      const verge_transition *each = &e->transition[number];
      for (int32_t at = 0; verge_enabled(e, each) == VERGE_MAYBE && at < p->situations; at++) {
        if (at / stride % e->size == each->from) {
          const double gain =
              each->probability * (p->row[at + (each->to - each->from) * stride] - p->row[at]);
          values[at] += highest ? fmax(0, gain) : fmin(0, gain);
        }
      }
    }
    stride *= e->size;
  }
}

/* Works back from the horizon, and stops early if nothing changes any more. */
static inline void verge_foresee(const verge_product *p, double *risks, bool highest) {
  const size_t bytes = (size_t)(p->phases * p->situations) * sizeof(double);
  bool changed = true;
  memset(risks, 0, bytes);
  for (int64_t step = 0; step <= p->horizon && changed; step++) {
    memcpy(p->spare, risks, bytes);
    for (int32_t phase = 0; phase < p->phases; phase++) {
      verge_expect(p, &p->spare[phase * p->situations], highest);
    }
    changed = false;
    for (int32_t at = 0; at < p->phases * p->situations; at++) {
      const int32_t situation = at % p->situations;
      const int move = verge_product_move(p, at / p->situations, situation);
      const double risk = move % 4 >= (highest ? VERGE_MAYBE : VERGE_YES)
                              ? 1
                              : fmin(1, p->spare[move / 4 * p->situations + situation]);
      changed |= risk != risks[at];
      risks[at] = risk;
    }
  }
}

/* Takes a sample. The work that grows with the horizon is done only if a letter or a trigger has
 * changed. Gives NaN where missing data leaves the risk open. */
static inline double verge_risk(const verge_product *p, bool changed) {
  double low = 0, high = 0, total = 0;
  int32_t stride = 1;
  for (int32_t index = 0; index < p->environments; index++) {
    const verge_environment *e = &p->environment[index];
    changed |= e->filter->changed;
    for (int32_t phase = 0; e->filter->moved && p->phases > 1 && phase < p->phases; phase++) {
      verge_apply(p, e->origins, e->size, stride, &p->shares[phase * p->situations]);
    }
    stride *= e->size;
  }
  if (changed) {
    verge_foresee(p, p->low, false);
    verge_foresee(p, p->high, true);
  }
  const size_t bytes = (size_t)(p->phases * p->situations) * sizeof(double);
  memset(p->spare, 0, bytes);
  for (int32_t at = 0; at < p->phases * p->situations; at++) {
    const int32_t situation = at % p->situations;
    double probability = 1;
    for (int32_t index = 0, rest = situation; index < p->environments; index++) {
      probability *= p->environment[index].belief[rest % p->environment[index].size];
      rest /= p->environment[index].size;
    }
    probability *= p->shares[at];
    low += probability * p->low[at];
    high += probability * p->high[at];
    total += probability;
    const int next = verge_product_move(p, at / p->situations, situation) / 4;
    p->spare[next * p->situations + situation] += p->shares[at] >= DBL_MIN ? p->shares[at] : 0;
  }
  memcpy(p->shares, p->spare, bytes);
  return high - low <= 1e-12 * high ? high / total : NAN;
}

#endif
