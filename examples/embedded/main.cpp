// Uses the monitor of deadline.verge from C++. See docs/generated-c.md.
#include <cinttypes>
#include <cstdio>

#include "deadline_monitor.hpp"

class Supervisor : public deadline_Monitor {
  void on_enter(int state, int64_t time) override {
    std::printf("%" PRId64 " ms: %s\n", time / 1000000, deadline_state_names[state]);
  }
};

int main() {
  Supervisor monitor;
  monitor.set_request(true);
  monitor.step(0);
  monitor.advance(600000000); // no response has come
  return monitor.verdict(deadline_REQUIREMENT_responds) == VERGE_VIOLATED ? 0 : 1;
}
