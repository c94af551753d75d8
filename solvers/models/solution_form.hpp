#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "problems/system/domain.hpp"

namespace emden {

class TrialFunction;

/// What a `Solution` is made of, such as polynomial pieces or a network. Its functions mean what
/// the solution's do. A form overrides those that it can have, and is given only valid arguments.
class SolutionForm {
 public:
  virtual ~SolutionForm() = default;

  [[nodiscard]] virtual Domain domain() const = 0;
  [[nodiscard]] virtual const std::vector<std::string>& unknowns() const = 0;
  [[nodiscard]] virtual nlohmann::json to_json() const = 0;
  [[nodiscard]] virtual std::string description() const = 0;

  /// For one variable, and for two.
  [[nodiscard]] virtual std::vector<double> along(int unknown, std::span<const double> x,
                                                  int order) const;
  [[nodiscard]] virtual std::vector<double> at(int unknown, std::span<const double> x,
                                               std::span<const double> t) const;
  [[nodiscard]] virtual std::vector<double> mesh() const;
  [[nodiscard]] virtual std::vector<double> joints(double t) const;
  [[nodiscard]] virtual std::unique_ptr<TrialFunction> trial_function() const;

  [[nodiscard]] virtual std::shared_ptr<const SolutionForm> part(std::size_t unknowns,
                                                                 const AxisMap& map) const;

  [[nodiscard]] virtual const std::string& activation() const;
  [[nodiscard]] virtual std::size_t neuron_count() const { return 0; }
  [[nodiscard]] virtual bool in_papers_form() const { return false; }
  [[nodiscard]] virtual std::vector<double> weights() const = 0;
  [[nodiscard]] virtual std::shared_ptr<const SolutionForm> with_weights(
      std::span<const double> weights) const = 0;
};

/// The format of a saved solution that names its `form`. Pieces have format 1, and slabs 2.
inline constexpr int later_solution_format = 3;

/// For reading a form's JSON. JSON has no NaN, which is what an unsolved stretch holds: it is
/// written as null.
[[nodiscard]] std::vector<double> saved_numbers(const nlohmann::json& list);
/// Throws the InputError for a damaged file, unless something `holds`.
void require_saved(bool holds, std::string_view fault);

}  // namespace emden
