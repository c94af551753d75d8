#pragma once

#include <array>
#include <span>
#include <vector>

#include "problems/language/expression.hpp"
#include "problems/language/operand.hpp"

namespace emden {

/// How a problem that leaves constants or ends open appears in one graph, on a fixed interval.
///
/// A constant that is sought is one more unknown. It is read at the interval's left end, so that
/// no derivative reaches it. If it moves an end, the graph's variable is s, in x = origin + scale
/// s.
class Frame {
 public:
  /// `sought` are numbers of parameters. Their unknowns count from `first_unknown`, and `values`
  /// are the first ones. `ends` are the interval's. The graph and the spans must outlive this.
  Frame(Graph& graph, std::span<const Parameter> parameters, std::span<const int> sought,
        int first_unknown, std::vector<double> values, std::array<double, 2> ends);

  /// Says where the domain's ends lie in x. An infinite one is `no_node`.
  void set_ends(std::array<NodeId, 2> ends);

  /// A sought constant's node, or `no_node`.
  [[nodiscard]] NodeId constant(int parameter) const { return constants_[parameter]; }
  /// The definition of a parameter that follows from sought ones, or null.
  [[nodiscard]] const Expression* derivation(int parameter) const {
    return is_open_[parameter] && constants_[parameter] == no_node
               ? &parameters_[parameter].definition
               : nullptr;
  }

  [[nodiscard]] bool moves() const { return origin_ != no_node; }
  [[nodiscard]] bool is_infinite(int side) const { return written_ends_.at(side) == no_node; }
  [[nodiscard]] double end(int side) const { return ends_.at(side); }
  /// These three are for a frame that `moves`: dx/ds, x at some s, and s at some x.
  [[nodiscard]] NodeId scale() const { return scale_; }
  [[nodiscard]] Operand x_at(NodeId s) const;
  [[nodiscard]] NodeId location_of(NodeId x) const;

  /// With every sought constant at its first value.
  [[nodiscard]] NodeId frozen(NodeId root) const { return with_values(root, values_); }
  /// With those outside integrals read at `location`, which keeps a Jacobian banded.
  [[nodiscard]] NodeId read_at(NodeId root, NodeId location) const;
  [[nodiscard]] bool is_constant(NodeId id) const;

 private:
  [[nodiscard]] NodeId with_values(NodeId root, std::span<const double> values) const;

  Graph& graph_;
  std::span<const Parameter> parameters_;
  std::vector<bool> is_open_;
  std::vector<NodeId> constants_;
  int first_unknown_;
  std::vector<double> values_;
  std::array<double, 2> ends_;
  std::array<NodeId, 2> written_ends_{no_node, no_node};
  NodeId origin_ = no_node;
  NodeId scale_ = no_node;
};

/// For each parameter, whether it is one of `sought`, or is defined through one.
[[nodiscard]] std::vector<bool> open_parameters(std::span<const Parameter> parameters,
                                                std::span<const int> sought);
/// The first symbol that names a parameter which `is_open`, or null.
[[nodiscard]] const Symbol* find_open(const Expression& expression,
                                      const std::vector<bool>& is_open);

}  // namespace emden
