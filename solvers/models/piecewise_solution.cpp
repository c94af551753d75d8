#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "solvers/models/neurons.hpp"
#include "solvers/models/piecewise.hpp"

namespace emden {
namespace {

template <class Function, class Use>
void each_weight(Function& function, Use use) {
  for (auto& pieces : function.pieces) {
    for (auto& piece : pieces) {
      for (auto& weight : piece.series) use(weight);
      for (auto& weight : piece.neurons) use(weight);
    }
  }
}

class PiecewiseSolution final : public SolutionForm {
 public:
  explicit PiecewiseSolution(Piecewise function) : function_(std::move(function)) {}

  [[nodiscard]] Domain domain() const override { return {{function_.axis()}}; }
  [[nodiscard]] const std::vector<std::string>& unknowns() const override {
    return function_.unknowns;
  }
  [[nodiscard]] nlohmann::json to_json() const override { return piecewise_to_json(function_); }
  [[nodiscard]] std::string description() const override {
    return fmt::format("{} on {}",
                       neuron_count() == 0 ? "Chebyshev series"
                                           : counted(neuron_count(), activation() + " neuron"),
                       counted(mesh().size() - 1, "piece"));
  }

  [[nodiscard]] std::vector<double> along(int unknown, std::span<const double> x,
                                          int order) const override {
    return function_.evaluate(unknown, x, order);
  }
  [[nodiscard]] std::vector<double> mesh() const override { return mesh_of(function_); }
  [[nodiscard]] std::unique_ptr<TrialFunction> trial_function() const override {
    return std::make_unique<PiecewiseTrial>(function_);
  }

  [[nodiscard]] std::shared_ptr<const SolutionForm> part(std::size_t unknowns,
                                                         const AxisMap& map) const override {
    Piecewise function = function_;
    function.unknowns.resize(unknowns);
    function.pieces.resize(unknowns);
    return as_form(mapped(std::move(function), map));
  }

  [[nodiscard]] const std::string& activation() const override { return function_.activation; }
  [[nodiscard]] std::size_t neuron_count() const override {
    std::size_t count = 0;
    for (const std::vector<Piece>& pieces : function_.pieces)
      for (const Piece& piece : pieces) count += Neurons(std::span(piece.neurons)).count;
    return count;
  }
  [[nodiscard]] bool in_papers_form() const override {
    return std::ranges::all_of(function_.pieces, [](const std::vector<Piece>& pieces) {
      return pieces.size() == 1 && pieces[0].series.empty() && pieces[0].centre == 0 &&
             pieces[0].half == 1;
    });
  }
  [[nodiscard]] std::vector<double> weights() const override {
    std::vector<double> all;
    each_weight(function_, [&](double weight) { all.push_back(weight); });
    return all;
  }
  [[nodiscard]] std::shared_ptr<const SolutionForm> with_weights(
      std::span<const double> weights) const override {
    Piecewise function = function_;
    each_weight(function, [next = weights.begin()](double& weight) mutable { weight = *next++; });
    return as_form(std::move(function));
  }

 private:
  Piecewise function_;
};

}  // namespace

std::shared_ptr<const SolutionForm> as_form(Piecewise function) {
  return std::make_shared<const PiecewiseSolution>(std::move(function));
}

}  // namespace emden
