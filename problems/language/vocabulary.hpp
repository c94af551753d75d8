#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace emden {

struct Expression;

/// What an expression holds, as far as its users need to know.
struct Contents {
  bool has_variable = false;  ///< x is written out somewhere.
  bool has_time = false;      ///< Likewise an evolution equation's t.
  bool has_unknown = false;
  bool has_bare_unknown = false;  ///< One without an argument.
  bool has_integral = false;
  /// A Caputo derivative, a bracket's derivative or a delta, which belong at x in an equation.
  bool has_operator = false;

  void include(const Contents& part);
};

/// How a bracket after an unknown is read, where it could be a factor or an argument.
enum class Reading {
  strict,    ///< It is refused.
  argument,  ///< As an argument, where the first releases took it for one. For stored studies.
};

[[nodiscard]] bool means_infinity(const std::string& name);

/// The names that a problem's expressions may use.
struct Vocabulary {
  struct Definition {
    int index = 0;
    Contents contents;
  };

  /// A name with a subscript of variables, as in u_xxt. That of a bracket has no `head`.
  struct Subscripted {
    std::string head;
    int order = 0;
    int time_order = 0;
  };

  std::string variable = "x";
  std::vector<std::string> unknowns;
  std::map<std::string, int> parameters;  ///< With their numbers, from 0 in the file's order.
  std::map<std::string, Definition> definitions;
  std::map<std::string, int> tables;
  bool has_history = false;
  Reading reading = Reading::strict;
  std::string time = {};  ///< An evolution equation's second variable; empty in any other.
  bool has_infinity = false;
  std::map<std::string, const Expression*> outputs = {};  ///< Those that an output may build on.

  /// The declared spelling of `name`: ε is the parameter eps if there is no epsilon.
  [[nodiscard]] std::string declared(const std::string& name) const;
  [[nodiscard]] bool declares(const std::string& name) const;
  [[nodiscard]] std::optional<int> unknown(const std::string& name) const;
  [[nodiscard]] bool evolves() const { return !time.empty(); }
  /// Nothing if `name` is declared, or does not end in variables.
  [[nodiscard]] std::optional<Subscripted> subscripted(const std::string& name) const;
  /// How a derivative is spelled, without its head: primes, or a subscript.
  [[nodiscard]] std::string marks(int order, int time_order) const;
  /// What to do about a name that means nothing.
  [[nodiscard]] std::string remedy(const std::string& name, bool has_primes, bool is_called) const;
};

}  // namespace emden
