#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "problems/language/graph.hpp"

namespace emden {

/// The names that a problem's expressions may use.
struct Vocabulary {
  std::string variable = "x";
  std::vector<std::string> unknowns;
  std::map<std::string, int> parameters;  ///< With their numbers, from 0 in the file's order.
  bool has_history = false;

  /// The declared spelling of `name`: ε is the parameter eps if there is no epsilon.
  [[nodiscard]] std::string declared(const std::string& name) const;
  [[nodiscard]] bool declares(const std::string& name) const;
  [[nodiscard]] std::optional<int> unknown(const std::string& name) const;
  /// What to do about a name that means nothing.
  [[nodiscard]] std::string remedy(const std::string& name, bool has_primes) const;
};

/// The usual spelling of a function of one argument, such as log for ln; empty if there is none.
[[nodiscard]] std::string function_name(const std::string& typed);
[[nodiscard]] int function_number(const std::string& name);
[[nodiscard]] NodeId call_function(Graph& graph, int number, NodeId argument);

}  // namespace emden
