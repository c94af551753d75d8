#include <cstdlib>

#include "suite/expr/calculus.hpp"
#include "suite/expr/parser.hpp"

namespace {

emden::Parsed parse(std::string_view text, emden::Graph& graph) {
  static const emden::Vocabulary names{"x", {"y", "u"}, {{"eps", 0.25}, {"k", 3}}, true, 0};
  return parse_expression({text, [](std::size_t) { return emden::Position{}; }},
                          emden::Role::equation, names, graph);
}

}  // namespace

// Whatever is accepted must be echoed as text that means the same.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  emden::Graph graph;
  try {
    const emden::Parsed typed = parse({data, size}, graph);
    const emden::Formula formula(graph, typed.root);
    if (parse(typed.understood, graph).root != formula.value) std::abort();
  } catch (const emden::InputError&) {
    return 0;
  }
  return 0;
}
