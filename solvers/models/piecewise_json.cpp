#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "solvers/models/neurons.hpp"
#include "solvers/models/piecewise.hpp"
#include "solvers/models/solution_form.hpp"

namespace emden {
namespace {

using nlohmann::json;

constexpr int solution_format = 1;

}  // namespace

json piecewise_to_json(const Piecewise& solution) {
  json functions = json::array();
  for (const std::vector<Piece>& function : solution.pieces) {
    json& pieces = functions.emplace_back(json::array());
    for (const Piece& piece : function) {
      pieces.push_back({{"left", piece.left},
                        {"right", piece.right},
                        {"centre", piece.centre},
                        {"half", piece.half},
                        {"series", piece.series},
                        {"neurons", piece.neurons}});
    }
  }
  return {{"format", solution_format},
          {"variable", solution.variable},
          {"unknowns", solution.unknowns},
          {"activation", solution.activation},
          {"pieces", functions}};
}

Piecewise piecewise_from_json(const json& json) {
  if (json.at("format") != solution_format) {
    throw InputError(fmt::format("the solution has format {}, and this emden reads format {}",
                                 json.at("format").dump(), solution_format),
                     "Open it with a newer emden.");
  }
  Piecewise solution{json.at("variable"), json.at("unknowns"), json.at("activation"), {}};
  const bool has_neurons = activation_of(solution) != nullptr;
  for (const auto& pieces : json.at("pieces")) {
    std::vector<Piece>& function = solution.pieces.emplace_back();
    for (const auto& entry : pieces) {
      // JSON has null for an infinite end.
      const Piece piece{entry.at("left").is_null() ? -HUGE_VAL : entry.at("left").get<double>(),
                        entry.at("right").is_null() ? HUGE_VAL : entry.at("right").get<double>(),
                        entry.at("centre"),
                        entry.at("half"),
                        saved_numbers(entry.at("series")),
                        saved_numbers(entry.at("neurons"))};
      require_saved(piece.left < piece.right && piece.half > 0, "a piece is empty");
      require_saved(function.empty() || function.back().right == piece.left,
                    "its pieces do not join");
      require_saved(
          piece.neurons.size() % weights_in(1) == 0 && (has_neurons || piece.neurons.empty()),
          "a neuron is incomplete");
      function.push_back(piece);
    }
    require_saved(!function.empty(), "an unknown has no pieces");
  }
  require_saved(!solution.pieces.empty() && solution.pieces.size() == solution.unknowns.size(),
                "an unknown has no function");
  return solution;
}

}  // namespace emden
