#include <cstdlib>
#include <optional>

#include "solvers/optimizers/chain/chain.hpp"

// A solver's label is refused, or reads back as the same solver.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const emden::StageTable stages;
  std::optional<emden::Chain> chain;
  try {
    chain = emden::parse_chain(std::string(data, size), stages);
  } catch (const emden::InputError&) {
    return 0;
  }
  if (emden::parse_chain(chain->label(), stages).resolved() != chain->resolved()) std::abort();
  return 0;
}
