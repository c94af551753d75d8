#include "solvers/spectrum/mode_mesh.hpp"

#include <algorithm>

#include <numeric>
#include "problems/language/partition.hpp"
#include "solvers/collocation/constants.hpp"
#include "solvers/collocation/mesh.hpp"
#include "solvers/discretisation/equation_forms.hpp"

namespace emden {

namespace {

// The terms of the coefficients that may hide something. Each is measured by its own size, so that
// a dip counts beside a parabola.
std::vector<NodeId> steep_terms(const CompiledSystem& compiled) {
  const Graph& graph = compiled.system.graph;
  std::vector<NodeId> roots;
  for (const Relation& relation : compiled.relations) roots.push_back(relation.value);
  const std::vector<bool> foreseeable = foreseeable_nodes(graph);
  const auto is_term = [&](NodeId id) {
    const Node node = graph[id];
    const bool is_scaled =
        node.op == Op::multiply && (graph.number(node.a) || graph.number(node.b));
    return foreseeable[id] && node.op != Op::add && node.op != Op::subtract &&
           node.op != Op::negate && !is_scaled;
  };
  std::vector<NodeId> terms = graph.steps(roots, is_term);
  std::erase_if(terms, [&](const NodeId& id) {
    return !is_term(id) || steep_nodes(graph, {&id, 1}).empty();
  });
  return terms;
}

}  // namespace

std::vector<double> mode_anchors(const SquareProblem& square) {
  std::vector<double> anchors;
  for (const Regimes::Break& one : square.compiled.regimes.breaks()) anchors.push_back(one.x);
  return anchors;
}

void resolve_coefficients(const SquareProblem& square, double share, std::vector<double>& mesh) {
  const Graph& graph = square.system.graph;
  const Regimes& regimes = square.compiled.regimes;
  const std::vector<NodeId> steep = steep_terms(square.compiled);
  tidy_mesh(square.system, mode_anchors(square), mesh);
  if (steep.empty()) return;

  Encloser encloser(graph, steep);
  const auto enclose = [&](double a, double b) {
    square.budget.spend(WorkBudget::enclosure * static_cast<double>(steep.size()));
    // A switch belongs to one side of its break.
    const double inset = 1e-12 * (b - a);
    encloser.enclose(
        {a + (regimes.is_singular(a) ? 0 : inset), b - (regimes.is_singular(b) ? 0 : inset),
         regimes.is_singular(a), regimes.is_singular(b)},
        [](NodeId, const Segment& cell, const Enclosure*) {
          return Enclosure::variable(cell.a, cell.b);
        });
  };
  // A range is known only as far as cells have shown it, so the cuts are made in rounds.
  std::vector<double> ranges(steep.size());
  for (std::size_t before = 0; std::exchange(before, mesh.size()) != mesh.size();) {
    std::vector<double> hidden;
    for (std::size_t piece = 0; piece + 1 < before; ++piece) {
      enclose(mesh[piece], mesh[piece + 1]);
      for (std::size_t k = 0; k < steep.size(); ++k) {
        const Enclosure& own = encloser.root(k);
        for (const double value : {own.first, own.last})
          if (std::isfinite(value)) ranges[k] = std::max(ranges[k], std::abs(value));
        hidden.push_back(own.hidden);
      }
    }
    for (std::size_t i = 0; i < hidden.size(); ++i) {
      const std::size_t piece = i / steep.size();
      // What grows by many orders is seen through its inverse, or in the modes.
      if (hidden[i] > share * ranges[i % steep.size()] && ranges[i % steep.size()] < 1e100 &&
          mesh[piece + 1] - mesh[piece] >
              tuning::same_place *
                  std::max(std::abs(mesh[piece]), 1e-9 * square.system.axis().length()))
        mesh.push_back(std::midpoint(mesh[piece], mesh[piece + 1]));
    }
    tidy_mesh(square.system, mode_anchors(square), mesh);
  }
}

void add_slivers(const SquareProblem& square, std::vector<double>& mesh) {
  constexpr double sliver = 1e-5;
  std::vector<double> places;
  for (const Regimes::Break& one : square.compiled.regimes.breaks())
    if (!one.doses.empty()) places.push_back(one.x);
  for (const auto& one : square.probes)
    for (const auto& other : square.probes)
      if (one.condition == other.condition && one.x == other.x && one.order > other.order)
        places.push_back(one.x);
  const std::vector<double> old = mesh;
  for (const double x : places) {
    const auto at = std::ranges::lower_bound(old, x);
    if (at != old.begin()) mesh.push_back(std::lerp(x, at[-1], sliver));
    if (at + 1 < old.end()) mesh.push_back(std::lerp(x, at[1], sliver));
  }
  tidy_mesh(square.system, mode_anchors(square), mesh);
}

ModeLevels::ModeLevels(const Spline& mode) : layout(mode.layout()), scales(layout.unknowns) {
  const CollocationRule& rule = mode.rule();
  const std::size_t lanes = rule.lanes;
  AlignedVector columns(layout.levels * std::max<std::size_t>(lanes, max_lanes));
  sizes.resize(static_cast<std::size_t>(mode.pieces()) * layout.levels);
  for (int piece = 0; piece < mode.pieces(); ++piece) {
    middles.push_back(mode.middle(piece));
    double* const own = &sizes[tails.size()];
    layout.expand(rule.at_nodes, rule, mode.numbers(piece), mode.width(piece),
                  {columns.data(), lanes});
    largest_magnitudes({columns.data(), lanes}, rule.lanes, layout.levels, own);
    layout.expand(rule.tails, rule, mode.numbers(piece), mode.width(piece),
                  {columns.data(), max_lanes});
    for (int level = 0; level < layout.levels; ++level)
      tails.push_back(std::abs(columns[level * max_lanes]) +
                      std::abs(columns[level * max_lanes + 1]));
    for (int u = 0; u < layout.unknowns; ++u)
      scales[u] = std::max(scales[u], own[layout.first_level[u]]);
  }
  // An unknown that the mode leaves at rest holds only rounding.
  const double least = 1e-7 * std::ranges::max(scales);
  for (double& scale : scales) scale = std::max(scale, least);
}

void ModeLevels::raise_roughness(std::vector<double>& roughness) const {
  roughness.resize(middles.size());
  for (std::size_t piece = 0; piece < middles.size(); ++piece)
    for (int u = 0; u < layout.unknowns; ++u)
      roughness[piece] = std::fmax(
          roughness[piece], tails[piece * layout.levels + layout.first_level[u]] / scales[u]);
}

double ModeLevels::share_on(const std::function<bool(double)>& counts) const {
  double share = 0;
  for (std::size_t piece = 0; piece < middles.size(); ++piece)
    for (int u = 0; u < layout.unknowns && counts(middles[piece]); ++u)
      share = std::max(share, sizes[piece * layout.levels + layout.first_level[u]] / scales[u]);
  return share;
}

bool refine_for_modes(const SquareProblem& square, std::vector<double> roughness, double allowed,
                      int nodes, std::vector<double>& mesh) {
  std::vector<double> next = mesh;
  const std::vector<double> anchors = mode_anchors(square);
  for (std::size_t piece = 0; piece < roughness.size(); ++piece) {
    const double a = mesh[piece];
    const double b = mesh[piece + 1];
    const double excess = roughness[piece] / allowed;
    if (excess <= 1 || b - a <= tuning::cramped * narrowest(square.system, b)) continue;
    // A piece that dwarfs its neighbour holds a layer or a singular power on that side.
    const auto grades = [&](double end, std::size_t beside) {
      return beside < roughness.size() ? mesh[beside + 1] - mesh[beside] < (b - a) / 100
                                       : square.compiled.regimes.is_singular(end) &&
                                             b - a < square.system.axis().length() / 20;
    };
    const bool to_left = grades(a, piece - 1);
    const bool to_right = grades(b, piece + 1);
    const int parts =
        std::clamp(static_cast<int>(std::ceil(1.1 * std::pow(excess, 1.0 / nodes))), 2, 4);
    const int depth = std::clamp(static_cast<int>(std::log10(excess)) + 1, 1, 4);
    for (int k = 1; k < parts && !to_left && !to_right; ++k)
      next.push_back(std::lerp(a, b, 1.0 * k / parts));
    for (int k = 1; k <= depth; ++k) {
      if (to_left) next.push_back(std::lerp(a, b, std::pow(tuning::grading, -k)));
      if (to_right) next.push_back(std::lerp(b, a, std::pow(tuning::grading, -k)));
    }
  }
  tidy_mesh(square.system, anchors, next);
  return std::exchange(mesh, next).size() < next.size();
}

std::vector<double> finer_mesh(const SquareProblem& square, std::vector<double> mesh) {
  for (std::size_t piece = 0, pieces = mesh.size() - 1; piece < pieces; ++piece) {
    const double a = mesh[piece];
    const double b = mesh[piece + 1];
    mesh.push_back(std::lerp(a, b, 0.48));
    for (const double share : {1.0 / 8, 1.0 / 32, 1.0 / 128}) {
      if (square.compiled.regimes.is_singular(a)) mesh.push_back(std::lerp(a, b, share));
      if (square.compiled.regimes.is_singular(b)) mesh.push_back(std::lerp(b, a, share));
    }
  }
  tidy_mesh(square.system, mode_anchors(square), mesh);
  return mesh;
}

}  // namespace emden
