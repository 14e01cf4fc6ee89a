/* Times a generated monitor on pairs of doubles from standard input, and prints the best
 * nanoseconds a sample and the sum of the robustness values. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "past_monitor.h"

static double samples[SAMPLES][2];
static past_monitor monitor;

int main(void) {
  double best = INFINITY, sum = 0;
  if (fread(samples, sizeof samples, 1, stdin) != 1) {
    return 1;
  }
  for (int run = 0; run < 10; run++) {
    const clock_t start = clock();
    past_init(&monitor, NULL);
    sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
      past_set_x(&monitor, samples[i][0]);
      past_set_y(&monitor, samples[i][1]);
      past_step(&monitor, i * INT64_C(1000000000));
      sum += past_robustness(&monitor, past_REQUIREMENT_r);
    }
    best = fmin(best, (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / SAMPLES);
  }
  printf("%f %.17g\n", best, sum);
  return 0;
}
