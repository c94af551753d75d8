#include "suite/solve/saved.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/files.hpp"

namespace emden {

std::string encode_saved_solution(const Problem& problem, const SolveResult& result) {
  nlohmann::json json = result.solution.to_json();
  json.update({{"problem", result.problem},
               {"equations", problem.equations},
               {"conditions", problem.conditions},
               {"parameters", std::map(problem.parameters.begin(), problem.parameters.end())},
               {"solver", result.solver},
               {"seed", result.seed},
               {"solved", result.verdict.solved},
               {"status", to_string(result.verdict.status)},
               {"reason", result.verdict.reason},
               {"estimated_error", result.verdict.estimated_error}});
  for (const NamedNumber& number : result.numbers) {
    json["numbers"][number.name] = number.value;
    json["number_errors"][number.name] = number.error;
  }
  if (!result.errors.empty()) json["error_bounds"] = result.errors.to_json();
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

SavedSolution load_solution(const std::filesystem::path& path) {
  const std::string text = read_file(path, std::size_t{1} << 28U);
  const Position file{path.string(), 0, 0, ""};
  constexpr std::string_view remedy = "It must be a file written by 'emden solve --save'.";
  try {
    const auto shallow = [&](int depth, auto, const auto&) {
      if (depth > 8) throw InputError("it is nested too deeply");
      return true;
    };
    const auto json = nlohmann::json::parse(text, shallow);
    auto parameters = json.value("parameters", std::map<std::string, double>());
    for (const auto& [name, value] : json.value("numbers", std::map<std::string, nlohmann::json>()))
      if (value.is_number()) parameters[name] = value;
    return {Solution::from_json(json),
            json.at("solved"),
            json.at("reason"),
            {parameters.begin(), parameters.end()},
            json.contains("error_bounds") ? ErrorBounds::from_json(json.at("error_bounds"))
                                          : ErrorBounds{}};
  } catch (const nlohmann::json::exception& fault) {
    throw InputError(file, fault.what(), remedy);
  } catch (const InputError& fault) {
    throw InputError(file,
                     std::string_view(fault.what()).substr(std::string_view("error: ").size()));
  }
}

}  // namespace emden
