#include "suite/solve/saved.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "suite/core/files.hpp"

namespace emden {

void save_solution(const std::filesystem::path& path, const Problem& problem,
                   const SolveResult& result) {
  nlohmann::json json = solution_to_json(result.solution);
  json.update({{"problem", result.problem},
               {"equations", problem.equations},
               {"conditions", problem.conditions},
               {"parameters", std::map(problem.parameters.begin(), problem.parameters.end())},
               {"solver", result.solver},
               {"seed", result.seed},
               {"solved", result.verdict.solved},
               {"reason", result.verdict.reason},
               {"estimated_error", result.verdict.estimated_error}});
  write_named_file(path,
                   json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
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
    const auto& estimate = json.at("estimated_error");
    return {solution_from_json(json),
            {json.at("solved"), json.at("reason"), "",
             estimate.is_null() ? HUGE_VAL : estimate.get<double>()}};
  } catch (const nlohmann::json::exception& fault) {
    throw InputError(file, fault.what(), remedy);
  } catch (const InputError& fault) {
    throw InputError(file,
                     std::string_view(fault.what()).substr(std::string_view("error: ").size()));
  }
}

}  // namespace emden
