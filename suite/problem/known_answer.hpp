#pragma once

#include "suite/expr/graph.hpp"
#include "suite/problem/problem.hpp"
#include "suite/system/system.hpp"

namespace emden {

/// A file's `exact` and `reference`, in a graph of their own that no solver can reach.
struct KnownAnswer final : Answer {
  [[nodiscard]] std::vector<double> exact(int unknown, std::span<const double> x,
                                          int order) const override;
  [[nodiscard]] bool has_exact(int unknown) const override { return formulas[unknown] != no_node; }
  [[nodiscard]] std::span<const std::pair<double, double>> reference(int unknown) const override {
    return tables[unknown];
  }

  /// For when parameters have been changed: forgets the tables, and the formulas too unless they
  /// still meet the equations and conditions.
  void keep_only_what_solves(const System& system);

  Graph graph;
  double left = 0;
  double right = 1;
  std::vector<NodeId> formulas;
  std::vector<std::vector<std::pair<double, double>>> tables;
};

}  // namespace emden
