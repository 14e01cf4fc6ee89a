package dev.verge.codegen;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** A C struct whose size is known, because its members stand in order of alignment. */
record CStruct(String name, String access, String prefix, List<Member> members) {
  /** A type, with its size in bytes. One of 8 bytes or more aligns to 8. */
  record CType(String name, long size) {
    static final CType BYTE = new CType("uint8_t", 1);
    static final CType SHORT = new CType("uint16_t", 2);
    static final CType WORD = new CType("int32_t", 4);
    static final CType INT = new CType("int64_t", 8);
    static final CType SET = new CType("uint64_t", 8);
    static final CType REAL = new CType("double", 8);
    static final CType LINK = new CType("verge_link", 8);
    static final CType RANGE = new CType("verge_range", 16);
    static final CType QUEUE = new CType("verge_queue", 8);
    static final CType ENTRY = new CType("verge_entry", 24);
    static final CType SLIDER = new CType("verge_slider", 72);
    static final CType INTEGRAL = new CType("verge_integral", 56);
    static final CType SLOPE = new CType("verge_slope", 32);
    static final CType SPAN = new CType("verge_span", 16);
    static final CType TIMELINE = new CType("verge_timeline", 48);
    static final CType PROGRESS = new CType("verge_progress", 40);
    static final CType FOLD = new CType("verge_fold", 40);
    static final CType FILTER = new CType("verge_filter", 24);
    static final CType INTERVALS = new CType("verge_intervals", 1080);
    static final CType COVERAGE = new CType("verge_coverage", 24);

    /** The smallest type for numbers from 0 up to this one. */
    static CType upTo(int most) {
      return most <= 0xFF ? BYTE : most <= 0xFFFF ? SHORT : WORD;
    }
  }

  record Member(CType type, String declaration, long count) {}

  /** {@code access} is what code puts before a member's name. */
  CStruct(String name, String access) {
    this(name, access, "", new ArrayList<>());
  }

  /** A view of this struct that puts a prefix before the name of each member. */
  CStruct section(String start) {
    return new CStruct(name, access, start, members);
  }

  /** The expression for a member. */
  String get(String member) {
    return access + prefix + member;
  }

  /** Statements that zero the members that were added after the first so many. */
  List<String> zeroAfter(int count) {
    return members.subList(count, members.size()).stream()
        .map(member -> access + member.declaration.replaceFirst("\\[.*", ""))
        .map("memset(&%1$s, 0, sizeof %1$s);"::formatted)
        .toList();
  }

  /** Adds a member, and gives the expression for it. */
  String add(CType type, String member) {
    members.add(new Member(type, prefix + member, 1));
    return get(member);
  }

  /** Adds an array, of at least one element. */
  String add(CType type, String member, long count) {
    members.add(
        new Member(type, prefix + member + "[" + Math.max(1, count) + "]", Math.max(1, count)));
    return get(member);
  }

  CType type() {
    long bytes = members.stream().mapToLong(member -> member.type.size * member.count).sum();
    return new CType(name, (bytes + 7) / 8 * 8);
  }

  String definition() {
    return members.stream()
        .sorted(Comparator.comparingLong(member -> -Math.min(8, member.type.size)))
        .map(member -> member.type.name + " " + member.declaration + ";\n")
        .collect(Collectors.joining("", "typedef struct {\n", "} " + name + ";\n"));
  }
}
