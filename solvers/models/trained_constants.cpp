#include "solvers/models/trained_constants.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "solvers/models/solution_form.hpp"

namespace emden {
namespace {

void sample_constant(double value, const Site& site) {
  site.values.for_each([&](Order order, double* out) {
    std::fill_n(out, padded(site.x.size), order == Order{} ? value : 0);
  });
}

// The functions, and then each constant as an unknown.
class FormWithConstants final : public SolutionForm {
 public:
  FormWithConstants(Solution functions, std::vector<std::string> unknowns,
                    std::vector<double> values)
      : functions_(std::move(functions)),
        unknowns_(std::move(unknowns)),
        values_(std::move(values)) {}

  [[nodiscard]] Domain domain() const override { return functions_.domain(); }
  [[nodiscard]] const std::vector<std::string>& unknowns() const override { return unknowns_; }
  [[nodiscard]] nlohmann::json to_json() const override {
    return {{"format", later_solution_format},
            {"form", "with-constants"},
            {"functions", functions_.to_json()},
            {"unknowns", unknowns_},
            {"constants", values_}};
  }
  [[nodiscard]] std::string description() const override {
    return functions_.description() + " and " + counted(values_.size(), "constant");
  }
  [[nodiscard]] std::vector<double> along(int unknown, std::span<const double> x,
                                          int order) const override {
    if (unknown < first()) return functions_.evaluate(unknown, x, order);
    return std::vector(x.size(), order == 0 ? values_.at(unknown - first()) : 0);
  }
  [[nodiscard]] std::unique_ptr<TrialFunction> trial_function() const override {
    return std::make_unique<Trial>(*this);
  }
  [[nodiscard]] std::shared_ptr<const SolutionForm> part(std::size_t unknowns,
                                                         const AxisMap& map) const override {
    return functions_.part(unknowns, map).form();
  }

  [[nodiscard]] const std::string& activation() const override { return functions_.activation(); }
  [[nodiscard]] std::size_t neuron_count() const override { return functions_.neuron_count(); }
  [[nodiscard]] std::vector<double> weights() const override {
    std::vector<double> all = functions_.weights();
    all.insert(all.end(), values_.begin(), values_.end());
    return all;
  }
  [[nodiscard]] std::shared_ptr<const SolutionForm> with_weights(
      std::span<const double> weights) const override {
    const std::span<const double> own = weights.last(values_.size());
    return std::make_shared<const FormWithConstants>(
        functions_.with_weights(weights.first(weights.size() - own.size())), unknowns_,
        std::vector(own.begin(), own.end()));
  }

 private:
  struct Trial final : TrialFunction {
    explicit Trial(const FormWithConstants& whole)
        : form(whole), functions(whole.functions_.trial_function()) {}
    void sample(const Site& site) override {
      site.unknown < form.first()
          ? functions->sample(site)
          : sample_constant(form.values_[site.unknown - form.first()], site);
    }
    const FormWithConstants& form;
    std::unique_ptr<TrialFunction> functions;
  };

  [[nodiscard]] int first() const { return static_cast<int>(functions_.unknowns().size()); }

  Solution functions_;
  std::vector<std::string> unknowns_;
  std::vector<double> values_;
};

class ModelWithConstants final : public Model {
 public:
  ModelWithConstants(std::unique_ptr<Model> functions, const System& system, bool scaling)
      : functions_(std::move(functions)),
        unknowns_(system.unknowns),
        first_(system.functions()),
        count_(functions_->weight_count()) {
    for (const int parameter : system.posing.sought) {
      const double value = system.parameters[parameter].value;
      maps_.push_back(scaling ? AxisMap{value, value != 0 ? std::abs(value) : 1} : AxisMap{});
      starts_.push_back(scaling ? 0 : value);
    }
  }

  [[nodiscard]] std::size_t weight_count() const override { return count_ + maps_.size(); }
  [[nodiscard]] std::vector<std::size_t> outer_weights() const override {
    return functions_->outer_weights();
  }
  [[nodiscard]] std::vector<WeightMatrix> weight_matrices() const override {
    return functions_->weight_matrices();
  }
  [[nodiscard]] std::size_t batch_size() const override { return functions_->batch_size(); }
  void draw_start(Random& random, double range, std::span<double> weights) const override {
    functions_->draw_start(random, range, weights.first(count_));
    std::ranges::copy(starts_, weights.subspan(count_).begin());
  }
  void draw_spread(Random& random, double steepness, std::span<double> weights) const override {
    functions_->draw_spread(random, steepness, weights.first(count_));
    std::ranges::copy(starts_, weights.subspan(count_).begin());
  }
  void sample(std::span<const double> weights, const Site& site) override {
    site.unknown < first_ ? functions_->sample(weights.first(count_), site)
                          : sample_constant(value(weights, site.unknown - first_), site);
  }
  void sample_to_pull_back(std::span<const double> weights, const Site& site) override {
    site.unknown < first_ ? functions_->sample_to_pull_back(weights.first(count_), site)
                          : sample(weights, site);
  }
  void pull_back(std::span<const double> weights, const PullBack& job, double* out) override {
    if (job.unknown < first_) return functions_->pull_back(weights.first(count_), job, out);
    const std::size_t k = job.unknown - first_;
    const double* const factors = job.factors.out[0];
    for (std::size_t i = 0; i < job.x.size() && factors != nullptr; ++i)
      out[(job.rows != nullptr ? job.rows[i] * job.stride : 0) + count_ + k] +=
          factors[i] * maps_[k].scale;
  }

  [[nodiscard]] Solution solution(std::span<const double> weights) const override {
    require_count(weights);
    std::vector<double> values(maps_.size());
    for (std::size_t k = 0; k < values.size(); ++k) values[k] = value(weights, k);
    return Solution(std::make_shared<const FormWithConstants>(
        functions_->solution(weights.first(count_)), unknowns_, std::move(values)));
  }
  [[nodiscard]] std::vector<double> weights_of(const Solution& solution) const override {
    std::vector<double> weights = functions_->weights_of(solution.part(first_, {}));
    const std::vector<double> all = solution.weights();
    for (const AxisMap& map : maps_) weights.push_back(map.inverse()(all[weights.size()]));
    return weights;
  }

 private:
  [[nodiscard]] double value(std::span<const double> weights, std::size_t k) const {
    return maps_[k](weights[count_ + k]);
  }

  std::unique_ptr<Model> functions_;
  std::vector<std::string> unknowns_;
  int first_;
  std::size_t count_;          // of the networks' weights
  std::vector<AxisMap> maps_;  // from a weight to its constant
  std::vector<double> starts_;
};

}  // namespace

std::unique_ptr<Model> with_constants(std::unique_ptr<Model> functions, const System& system,
                                      bool scaling) {
  return std::make_unique<ModelWithConstants>(std::move(functions), system, scaling);
}

Solution solution_with_constants_from_json(const nlohmann::json& json) {
  Solution functions = Solution::from_json(json.at("functions"));
  std::vector<std::string> unknowns = json.at("unknowns");
  std::vector<double> values = saved_numbers(json.at("constants"));
  require_saved(unknowns.size() == functions.unknowns().size() + values.size(),
                "its constants do not fit their names");
  return Solution(std::make_shared<const FormWithConstants>(
      std::move(functions), std::move(unknowns), std::move(values)));
}

}  // namespace emden
