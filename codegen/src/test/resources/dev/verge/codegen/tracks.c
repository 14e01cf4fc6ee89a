/* Searches in tracks against a plain scan, on rings with up to four words of summaries. */
#include <stdlib.h>

#include "verge/tracks.h"

enum { MOST = 256, SAMPLES = 4 * 64 * MOST };

static uint64_t track[MOST + 2 * MOST / 64];
static bool plain[SAMPLES];

static bool agrees(int64_t words, bool value, int64_t from, int64_t to) {
  int64_t first = from, after = to;
  while (first < to && plain[first] != value) {
    first++;
  }
  while (after > from && plain[after - 1] != value) {
    after--;
  }
  return verge_first(track, words, value, from, to) == first &&
         verge_after_last(track, words, value, from, to) == after;
}

int main(void) {
  for (int64_t words = 1; words <= MOST; words *= 2) {
    memset(track, 0, sizeof track);
    for (int64_t at = 0; at < SAMPLES; at++) {
      plain[at] = (at / (96 * words) % 2 == 1) != (rand() % (32 * words) == 0);
      verge_append(track, words, at, plain[at]);
      const int64_t from = at - rand() % verge_min_int(at + 1, 64 * words);
      if (rand() % (32 * words) == 0) {
        const int64_t to = from + 1 + (rand() % 2 ? 0 : rand() % (at + 1 - from));
        const bool value = rand() % 2;
        memset(plain + from, value, (size_t)(to - from));
        verge_assign(track, words, value, from, to);
      }
      if (rand() % words == 0 && !agrees(words, rand() % 2, from, from + rand() % (at + 2 - from))) {
        return 1;
      }
    }
  }
  return 0;
}
