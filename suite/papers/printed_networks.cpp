#include "suite/papers/printed_networks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "solvers/models/neurons.hpp"

namespace emden {

std::vector<PrintedNetwork> read_printed_networks(const Yaml& entry,
                                                  const std::vector<PaperProblem>& problems,
                                                  const TableReader& read) {
  entry.allow_keys({"file", "problem", "unknown", "columns", "source", "points", "expected"});
  const auto is_heading = [](const std::string& heading) {
    return heading == "a" || heading == "w" || heading == "b" || heading == "neuron";
  };
  const PaperTable table(entry, problems, read, is_heading);
  for (const char* heading : {"a", "w", "b"}) {
    if (!table.column(heading))
      table.fail(table.csv.header(), fmt::format("the column '{}' is missing", heading),
                 "A neuron is a*activation(w*x + b). 'columns' in the paper's file renames a "
                 "column: {c: a}.");
  }
  std::map<std::size_t, std::map<int, std::vector<const CsvTable::Row*>>>
      neuron_rows;  // by problem and unknown
  for (const auto& [row, problem, unknown] : table.rows())
    neuron_rows[problem][unknown].push_back(row);

  std::vector<PrintedNetwork> networks;
  for (auto& [problem, by_unknown] : neuron_rows) {
    const std::vector<const CsvTable::Row*> first = by_unknown.begin()->second;
    const std::size_t unknowns = problems[problem].problem.unknowns.size();
    PrintedNetwork& network = networks.emplace_back(
        PrintedNetwork{problem, std::vector<double>(unknowns * weights_in(first.size())), {}, {}});
    if (const Yaml* points = entry.given("points"))
      network.points = static_cast<int>(points->integer(1, max_points));
    for (std::size_t u = 0; u < unknowns; ++u) {
      const auto& rows = by_unknown[static_cast<int>(u)];
      if (rows.size() != first.size())
        table.fail(*first.front(), "each unknown of this problem needs the same number of neurons");
      const Neurons neurons(network_of(std::span(network.weights), rows.size(), u));
      for (std::size_t j = 0; j < rows.size(); ++j) {
        neurons.a[j] = table.required(*rows[j], table.column("a").value_or(0));
        neurons.w[j] = table.required(*rows[j], table.column("w").value_or(0));
        neurons.b[j] = table.required(*rows[j], table.column("b").value_or(0));
      }
    }
  }
  const Yaml* expected = entry.given("expected");
  for (const Yaml& figures : expected != nullptr ? expected->entries() : std::span<const Yaml>()) {
    const auto network = std::ranges::find(networks, find_problem(problems, figures.located_key()),
                                           &PrintedNetwork::problem);
    if (network == networks.end())
      figures.fail(fmt::format("no weights are given for '{}'", figures.key()));
    figures.allow_keys({"error", "loss"});
    if (const Yaml* error = figures.given("error")) network->expected_error = error->number();
    if (const Yaml* loss = figures.given("loss")) network->expected_loss = loss->number();
  }
  return networks;
}

}  // namespace emden
