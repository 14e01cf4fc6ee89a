/* A track has a bit for each recent sample, in a ring of `words` words, a power of two. After the
 * ring come summaries of which words hold a 0 and which a 1, so that a search passes 4,096 samples
 * at a time. They speak only of whole words: a search reads its first and last word itself. */
#ifndef VERGE_TRACKS_H
#define VERGE_TRACKS_H

#include "values.h"

#define VERGE_ONES UINT64_MAX

static inline int verge_count_ones(uint64_t bits) {
  bits -= bits >> 1 & VERGE_ONES / 3;
  bits = (bits & VERGE_ONES / 5) + (bits >> 2 & VERGE_ONES / 5);
  return (int)(((bits + (bits >> 4)) & VERGE_ONES / 17) * (VERGE_ONES / 255) >> 56);
}

/* The places of the lowest and the highest 1, which must exist. */
#ifdef __GNUC__
static inline int verge_lowest(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int verge_highest(uint64_t bits) { return 63 - __builtin_clzll(bits); }
#else
static inline int verge_lowest(uint64_t bits) { return verge_count_ones(~bits & (bits - 1)); }
static inline int verge_highest(uint64_t bits) {
  for (int shift = 1; shift < 64; shift *= 2) {
    bits |= bits >> shift;
  }
  return verge_count_ones(bits) - 1;
}
#endif

/* The bits of a word that stand for samples before a position. */
static inline uint64_t verge_before(int64_t word, int64_t at) {
  const int64_t count = at - 64 * word;
  return count >= 64 ? VERGE_ONES : count <= 0 ? 0 : ~(VERGE_ONES << count);
}

static inline uint64_t verge_within(int64_t word, int64_t from, int64_t to) {
  return verge_before(word, to) & ~verge_before(word, from);
}

/* A word, with a 1 wherever the track has a value. */
static inline uint64_t verge_word(const uint64_t *track, int64_t words, bool value, int64_t word) {
  return track[word & (words - 1)] ^ (value ? 0 : VERGE_ONES);
}

static inline bool verge_bit(const uint64_t *track, int64_t words, int64_t at) {
  return track[at >> 6 & (words - 1)] >> (at & 63) & 1;
}

static inline void verge_store(uint64_t *track, int64_t words, int64_t word, uint64_t bits) {
  const int64_t slot = word & (words - 1);
  const uint64_t own = UINT64_C(1) << (slot & 63);
  uint64_t *holds = track + words + 2 * (slot >> 6);
  track[slot] = bits;
  holds[0] = ~bits ? holds[0] | own : holds[0] & ~own;
  holds[1] = bits ? holds[1] | own : holds[1] & ~own;
}

/* Gives a range of samples one value. */
static inline void verge_assign(uint64_t *track, int64_t words, bool value, int64_t from,
                                int64_t to) {
  while (from < to) {
    const int64_t word = from >> 6, slot = word & (words - 1);
    const int64_t whole = verge_min_int((to >> 6) - word, verge_min_int(words, (slot | 63) + 1) - slot);
    if (from & 63 || whole == 0) {
      const uint64_t range = verge_within(word, from, to);
      verge_store(track, words, word, value ? track[slot] | range : track[slot] & ~range);
      from = (from | 63) + 1;
    } else {
      const uint64_t range = verge_within(slot >> 6, slot, slot + whole);
      memset(track + slot, value ? 0xFF : 0, (size_t)whole * sizeof *track);
      track[words + 2 * (slot >> 6) + value] |= range;
      track[words + 2 * (slot >> 6) + !value] &= ~range;
      from += 64 * whole;
    }
  }
}

/* Sets the bit of the newest sample. */
static inline void verge_append(uint64_t *track, int64_t words, int64_t at, bool value) {
  uint64_t *place = &track[at >> 6 & (words - 1)];
  *place = (*place & ~(UINT64_C(1) << (at & 63))) | (uint64_t)value << (at & 63);
  if ((at & 63) == 63) {
    verge_store(track, words, at >> 6, *place);
  }
}

/* The first sample in a range that has a value, or else `to`. */
static inline int64_t verge_first(const uint64_t *track, int64_t words, bool value, int64_t from,
                                  int64_t to) {
  if (from >= to) {
    return to;
  }
  const int64_t last = (to - 1) >> 6;
  int64_t word = from >> 6;
  uint64_t bits = verge_word(track, words, value, word) & VERGE_ONES << (from & 63);
  while (!bits && word < last) {
    const int64_t slot = ++word & (words - 1);
    const uint64_t holds = track[words + 2 * (slot >> 6) + value] >> (slot & 63);
    word += holds ? verge_lowest(holds) : verge_min_int(64 - (slot & 63), words - slot);
    word = verge_min_int(word, last);
    bits = verge_word(track, words, value, word);
  }
  return bits ? verge_min_int(to, 64 * word + verge_lowest(bits)) : to;
}

/* The position just after the last sample in a range that has a value, or else `from`. */
static inline int64_t verge_after_last(const uint64_t *track, int64_t words, bool value,
                                       int64_t from, int64_t to) {
  if (from >= to) {
    return from;
  }
  const int64_t first = from >> 6;
  int64_t word = (to - 1) >> 6;
  uint64_t bits = verge_word(track, words, value, word) & verge_before(word, to);
  while (!bits && word > first) {
    const int64_t slot = --word & (words - 1);
    const uint64_t holds = track[words + 2 * (slot >> 6) + value] << (63 - (slot & 63));
    word -= holds ? 63 - verge_highest(holds) : (slot & 63) + 1;
    word = verge_greatest(word, first);
    bits = verge_word(track, words, value, word);
  }
  return bits ? verge_greatest(from, 64 * word + verge_highest(bits) + 1) : from;
}

#endif
