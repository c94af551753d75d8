#include "reports/audit/printed_weights.hpp"

#include <cmath>

#include "problems/files/registry.hpp"
#include "reports/audit/papers.hpp"
#include "reports/common/runs.hpp"
#include "solvers/models/papers_loss.hpp"
#include "suite/scoring/scorer.hpp"

namespace emden {
namespace {

PrintedNetwork evaluate(const std::string& name, double expected_error, double expected_loss) {
  std::vector<double> weights;
  for (const char* column : {"c", "w", "b"}) {
    for (const PublishedRow& row : published_rows("pantograph-weights", name)) {
      weights.push_back(row.value(column));
    }
  }
  const Problem problem = load_problem(name);
  const std::vector<double> x = values_of(published_rows(papers()[1].error_file, name),
                                          [](const PublishedRow& row) { return row.value("x"); });
  const auto loss = make_papers_loss(*problem.system, problem.network);
  const Solution network = loss->model().solution(weights);
  return {name,
          Scorer(problem, {}, x).score(network).max_error,
          loss->loss(weights),
          network.evaluate(0, x).back(),
          expected_error,
          expected_loss};
}

}  // namespace

bool PrintedNetwork::as_expected() const {
  constexpr double five_digits = 5e-5;
  return std::abs(largest_error / expected_error - 1) <= five_digits &&
         std::abs(loss / expected_loss - 1) <= five_digits;
}

std::vector<PrintedNetwork> evaluate_printed_networks() {
  return {evaluate("pantograph-1", 7.9956e-5, 5.7482e-8),
          evaluate("pantograph-2", 6.8297e-4, 2.3895e-6),
          evaluate("pantograph-3", 4.0124, 2.0474e-1)};
}

}  // namespace emden
