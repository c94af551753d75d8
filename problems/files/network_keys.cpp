#include "problems/files/network_keys.hpp"

#include <fmt/format.h>

#include <functional>

namespace emden {
namespace {

double positive(const Yaml& value) {
  if (!(value.number() > 0)) value.fail(fmt::format("'{}' is not above 0", value.text()));
  return value.number();
}

std::vector<double> read_numbers(const Yaml& list, std::size_t count, std::string_view each,
                                 const std::function<double(const Yaml&)>& read) {
  if (list.items().size() != count) {
    list.fail(
        fmt::format("'{}' has {} numbers, and needs {}", list.key(), list.items().size(), count),
        fmt::format("Give one for {}, with a point in decimals.", each));
  }
  std::vector<double> numbers;
  for (const Yaml& item : list.items()) numbers.push_back(read(item));
  return numbers;
}

}  // namespace

NetworkSetup read_network(const Yaml& file, std::size_t unknowns, bool evolves) {
  const Yaml* network = file.given("network");
  if (network == nullptr) return NetworkSetup::usual(evolves);
  network->allow_keys({"activation", "neurons", "layers", "points", "scaling", "sampling",
                       "constraints", "sizes", "divisors"});
  NetworkChoice choice;
  if (const Yaml* value = network->find("activation")) choice.activation = value->text();
  if (const Yaml* value = network->find("neurons")) choice.neurons = value->integer(1, max_neurons);
  if (const Yaml* value = network->find("points")) choice.points = value->integer(1, max_points);
  if (const Yaml* value = network->find("scaling")) choice.scaling = read_scaling(value->located());
  if (const Yaml* value = network->find("sampling"))
    choice.sampling = read_sampling(value->located());
  if (const Yaml* value = network->find("layers")) {
    if (choice.neurons) value->fail("'neurons' and 'layers' both give the width", "Keep one.");
    choice.layers = read_layers(value->located());
  }
  if (const Yaml* value = network->find("constraints"))
    choice.constraints = read_constraints(value->located());
  NetworkSetup setup = NetworkSetup::usual(evolves).with(choice);
  if (network->find("sizes") == nullptr && network->find("divisors") == nullptr) return setup;
  const Yaml& divisors = network->require("divisors");
  setup.units = {read_numbers(network->require("sizes"), unknowns, "each unknown", positive),
                 read_numbers(divisors, divisors.items().size(), "", positive)};
  return setup;
}

void require_divisors(const Position& where, const Units& units, const System& system) {
  const std::size_t count = system.equations.size() + system.conditions.size();
  if (units.empty() || units.divisors.size() == count) return;
  throw InputError(
      where, fmt::format("'divisors' has {} numbers, and needs {}", units.divisors.size(), count),
      "Give one for each equation and then each condition, with a point in decimals.");
}

std::optional<BestKnown> read_best_known(const Yaml& file, const NetworkSetup& network,
                                         std::size_t unknowns, std::size_t constants,
                                         bool evolves) {
  const Yaml* best = file.given("best_known");
  if (best == nullptr) return std::nullopt;
  best->allow_keys({"loss", "error", "weights"});
  return BestKnown{positive(best->require("loss")), positive(best->require("error")),
                   read_numbers(best->require("weights"),
                                unknowns * network.weight_count(evolves ? 2 : 1) + constants,
                                network.layers == 0 ? "each a, w and b of the problem's network"
                                                    : "each weight of the problem's network",
                                &Yaml::number)};
}

}  // namespace emden
