#include "suite/run/solution_text.hpp"

#include <nlohmann/json.hpp>

namespace emden {

std::string solution_text(const Solution& solution) { return solution_to_json(solution).dump(); }

Solution read_solution(const std::string& text) {
  return solution_from_json(nlohmann::json::parse(text));
}

}  // namespace emden
