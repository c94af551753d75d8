// The C++ side of call_cost.py: prints the CPU seconds of one loss, over the rows on standard
// input.

#include <cstdio>
#include <vector>

#include "app/api/loss.hpp"
#include "core/clock.hpp"
#include "problems/files/registry.hpp"

int main() try {
  emden::Loss loss(emden::load_problem("ho-nsdm-1"));
  std::vector<std::vector<double>> rows;
  std::vector<double> row(loss.objective().weight_count());
  while (std::fread(row.data(), sizeof(double), row.size(), stdin) == row.size()) {
    rows.push_back(row);
  }
  const double start = emden::thread_seconds();
  for (const auto& weights : rows) loss.objective().loss(weights);
  std::printf("%g\n", (emden::thread_seconds() - start) / static_cast<double>(rows.size()));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
