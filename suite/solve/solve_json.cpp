#include "suite/solve/solve_json.hpp"

#include <nlohmann/json.hpp>
#include "suite/solve/solution_view.hpp"

namespace emden {
namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json by_name(std::span<const NamedNumber> numbers, double NamedNumber::*part) {
  Json json = Json::object();
  for (const NamedNumber& number : numbers) json[number.name] = number.*part;
  return json;
}

void add_numbers(Json& json, std::span<const NamedNumber> numbers) {
  json["numbers"] = by_name(numbers, &NamedNumber::value);
  json["number_errors"] = by_name(numbers, &NamedNumber::error);
}

void add_verdict(Json& json, const Verdict& verdict) {
  json["solved"] = verdict.solved;
  json["status"] = to_string(verdict.status);
  json["reason"] = verdict.reason;
  json["advice"] = verdict.advice;
  json["estimated_error"] = verdict.estimated_error;
}

void add_findings(Json& json, const SolveResult& result) {
  add_numbers(json, result.numbers);
  if (const auto& fit = result.fit) {
    json["standard_errors"] = by_name(result.numbers, &NamedNumber::standard_error);
    json["observations"] = fit->observations;
    json["sum_of_squares"] = fit->sum_of_squares;
  }
  if (!result.is_spectrum) return;
  json["eigenvalues"] = result.eigenvalues();
  json["eigenvalue_errors"] = Json::array();
  for (const Judged& mode : result.modes)
    json["eigenvalue_errors"].push_back(mode.numbers[0].error);
}

// Another solution may have a shorter domain, and then has null outside it.
void add_table(Json& json, const Solution& solution, const ErrorBounds& bounds,
               std::span<const double> x, int derivatives) {
  Json values = Json::object();
  Json errors = Json::object();
  for (int u = 0; u < std::ssize(solution.unknowns()); ++u) {
    for (int order = 0; order <= derivatives; ++order) {
      const std::string name = solution.unknowns()[u] + std::string(order, '\'');
      values[name] = values_within(solution, u, x, order);
      Json& own = errors[name] = Json::array();
      for (const double point : x) own.push_back(bounds.at(u, order, point));
    }
  }
  json["values"] = std::move(values);
  json["errors"] = std::move(errors);
}

// A free constant is an unknown too, with one value everywhere.
void add_constants(Json& json, std::span<const NamedNumber> numbers, std::size_t constants,
                   std::size_t points) {
  for (const NamedNumber& constant : numbers.first(std::min(constants, numbers.size()))) {
    json["values"][constant.name] = std::vector(points, constant.value);
    json["errors"][constant.name] = std::vector(points, constant.error);
  }
}

Json summary_of(const SolveResult& result, std::span<const double> x) {
  Json json{{"problem", result.problem}, {"solver", result.solver}, {"seed", result.seed}};
  add_verdict(json, result.verdict);
  add_findings(json, result);
  json.update({{"max_error", result.max_error ? Json(*result.max_error) : Json()},
               {"loss", result.loss},
               {"evaluations", result.evaluations},
               {"seconds", result.seconds},
               {"cpu_seconds", result.cpu_seconds},
               {"pieces", result.solution.mesh().size() - 1},
               {"x", std::vector(x.begin(), x.end())}});
  json["discrepancy"] = result.discrepancy.empty() ? Json() : Json(result.discrepancy);
  json["other_solutions"] = result.verdict.other_solutions;
  return json;
}

}  // namespace

std::string to_json(const SolveResult& result, std::span<const double> x, int derivatives) {
  const Solution& solution = result.solution;
  Json json = summary_of(result, x);
  add_table(json, solution, result.errors, x, derivatives);
  add_constants(json, result.numbers, result.free_constants, x.size());
  for (const auto& [key, list] :
       {std::pair{"others", &result.others}, std::pair{"modes", &result.modes}}) {
    for (const Judged& other : *list) {
      Json& entry =
          json[key].emplace_back(Json{{"solved", other.verdict.solved},
                                      {"status", to_string(other.verdict.status)},
                                      {"estimated_error", other.verdict.estimated_error}});
      add_numbers(entry, other.numbers);
      add_table(entry, other.solution, other.errors, x, derivatives);
      add_constants(entry, other.numbers, result.free_constants, x.size());
    }
  }
  if (!solution.activation().empty()) json["activation"] = solution.activation();
  if (solution.in_papers_form()) json["weights"] = solution.weights();
  return dumped(json);
}

std::string to_json(const SolveResult& result, std::span<const double> x,
                    std::span<const double> t) {
  Json json = summary_of(result, x);
  json["t"] = std::vector(t.begin(), t.end());
  const std::vector<std::string>& unknowns = result.solution.unknowns();
  for (int u = 0; u < std::ssize(unknowns); ++u) {
    for (const double time : t) {
      json["values"][unknowns[u]].push_back(
          result.solution.evaluate(u, x, std::vector(x.size(), time)));
      json["errors"][unknowns[u]].push_back(std::vector(x.size(), result.errors.at(u, 0, time)));
    }
  }
  json["l2_error"] = result.l2_error ? Json(*result.l2_error) : Json();
  json["settling"] = Json::array();
  for (const Interval window : result.verdict.settling)
    json["settling"].push_back({window.low, window.high});
  return dumped(json);
}

std::string to_json(const ParameterTable& table) {
  Json json{{"problem", table.problem},
            {"solved", table.solved()},
            {"estimated_error", table.estimated_error()},
            {"cpu_seconds", table.cpu_seconds},
            {"rows", Json::array()}};
  for (const ParameterTable::Row& row : table.rows) {
    Json& entry = json["rows"].emplace_back();
    for (std::size_t k = 0; k < row.values.size(); ++k)
      entry["parameters"][table.parameters[k]] = row.values[k];
    add_verdict(entry, row.result.verdict);
    add_findings(entry, row.result);
  }
  return dumped(json);
}

std::string to_json(const FollowResult& branch) {
  Json json{{"problem", branch.problem}, {"parameter", branch.parameter}};
  add_verdict(json, branch.verdict);
  json.update({{"folds", branch.folds()},
               {"fold_errors", Json::array()},
               {"end", to_string(branch.end)},
               {"cpu_seconds", branch.cpu_seconds},
               {"points", Json::array()}});
  for (const FollowResult::Point& point : branch.points) {
    if (point.is_fold) json["fold_errors"].push_back(point.parameter.error);
    add_numbers(json["points"].emplace_back(
                    Json{{"value", point.parameter.value}, {"fold", point.is_fold}}),
                point.numbers);
  }
  return dumped(json);
}

}  // namespace emden
