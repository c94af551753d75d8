#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "solvers/models/deep_network.hpp"
#include "solvers/models/sampled_form.hpp"

namespace emden {
namespace {

class DeepTrial final : public TrialFunction {
 public:
  explicit DeepTrial(const DeepFunction& function)
      : function_(function), perceptron_(function.architecture) {}

  void sample(const Site& site) override {
    const std::size_t each = function_.weights.size() / function_.unknowns.size();
    perceptron_.take(&function_.weights[site.unknown * each], function_.sizes[site.unknown]);
    perceptron_.sample(site, trace_);
  }

 private:
  const DeepFunction& function_;
  Perceptron perceptron_;
  Perceptron::Trace trace_;
};

class DeepSolution final : public SampledForm {
 public:
  explicit DeepSolution(DeepFunction function) : function_(std::move(function)) {}

  [[nodiscard]] Domain domain() const override { return function_.architecture.domain; }
  [[nodiscard]] const std::vector<std::string>& unknowns() const override {
    return function_.unknowns;
  }
  [[nodiscard]] nlohmann::json to_json() const override {
    nlohmann::json axes;
    for (const Axis& axis : domain().axes)
      axes.push_back({{"variable", axis.variable}, {"left", axis.left}, {"right", axis.right}});
    return {{"format", later_solution_format},
            {"form", "layers"},
            {"domain", axes},
            {"unknowns", unknowns()},
            {"activation", activation()},
            {"neurons", function_.architecture.width},
            {"layers", function_.architecture.depth},
            {"sizes", function_.sizes},
            {"weights", function_.weights}};
  }
  [[nodiscard]] std::string description() const override {
    return fmt::format("{} of {}", counted(function_.architecture.depth, "layer"),
                       counted(function_.architecture.width, activation() + " neuron"));
  }
  [[nodiscard]] std::unique_ptr<TrialFunction> trial_function() const override {
    return std::make_unique<DeepTrial>(function_);
  }

  // The first layer sees its domain as [-1, 1], wherever that lies.
  [[nodiscard]] std::shared_ptr<const SolutionForm> part(std::size_t /*unknowns*/,
                                                         const AxisMap& map) const override {
    DeepFunction function = function_;
    Axis& axis = function.architecture.domain.axes[0];
    axis = {axis.variable, map(axis.left), map(axis.right)};
    return std::make_shared<const DeepSolution>(std::move(function));
  }

  [[nodiscard]] const std::string& activation() const override {
    return function_.architecture.activation;
  }
  [[nodiscard]] std::size_t neuron_count() const override {
    return function_.architecture.width * function_.architecture.depth * unknowns().size();
  }
  [[nodiscard]] std::vector<double> weights() const override { return function_.weights; }
  [[nodiscard]] std::shared_ptr<const SolutionForm> with_weights(
      std::span<const double> weights) const override {
    DeepFunction function = function_;
    function.weights.assign(weights.begin(), weights.end());
    return std::make_shared<const DeepSolution>(std::move(function));
  }

 private:
  DeepFunction function_;
};

}  // namespace

Solution deep_solution(DeepFunction function) {
  return Solution(std::make_shared<const DeepSolution>(std::move(function)));
}

Solution deep_solution_from_json(const nlohmann::json& json) {
  DeepFunction function{{{}, json.at("activation"), json.at("neurons"), json.at("layers")},
                        json.at("unknowns"),
                        saved_numbers(json.at("sizes")),
                        saved_numbers(json.at("weights"))};
  Architecture& architecture = function.architecture;
  std::vector<Axis>& axes = architecture.domain.axes;
  for (const nlohmann::json& axis : json.at("domain")) {
    axes.push_back({axis.at("variable"), axis.at("left"), axis.at("right")});
    require_saved(axes.back().left < axes.back().right, "its domain is empty");
  }
  require_saved(axes.size() == 1 || axes.size() == 2, "it needs one variable, or two");
  require_size(architecture);
  static_cast<void>(find_activation(architecture.activation));
  const std::size_t count = function.unknowns.size();
  require_saved(count > 0 && function.sizes.size() == count &&
                    function.weights.size() == count * architecture.weight_count(),
                "its weights do not fit its layers");
  return deep_solution(std::move(function));
}

}  // namespace emden
