#include "solvers/models/activation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <complex>

#include "core/error.hpp"

namespace emden {
namespace {

using Polynomial = std::vector<std::complex<double>>;  // from the lowest power up
using Shape = Activation::Shape;

// With envelope' = envelope * growth(u) and u' = speed(u), Q_{k+1} = growth Q_k + speed Q_k'.
Activation define(std::string name, Shape shape, int first, Polynomial q, const Polynomial& growth,
                  const Polynomial& speed) {
  Activation activation{std::move(name), shape, first, {}, {}};
  for (int order = first; order <= max_derivative; ++order) {
    for (auto coefficient = q.rbegin(); coefficient != q.rend(); ++coefficient) {
      activation.real.at(order).push_back(coefficient->real());
      activation.imaginary.at(order).push_back(coefficient->imag());
    }
    Polynomial next(q.size() + 1);
    for (std::size_t i = 0; i < q.size(); ++i) {
      for (std::size_t j = 0; j < growth.size(); ++j) next[i + j] += q[i] * growth[j];
      for (std::size_t j = 0; i > 0 && j < speed.size(); ++j)
        next[i + j - 1] += static_cast<double>(i) * q[i] * speed[j];
    }
    q = next;
  }
  return activation;
}

const std::vector<Activation>& activations() {
  static const std::vector<Activation> table{
      // envelope sech(s), u = tanh(s)
      define("gudermannian", Shape::gudermannian, 1, {1}, {0, -1}, {1, 0, -1}),
      // envelope sech(s/2)^2 / 4, u = tanh(s/2)
      define("log-sigmoid", Shape::sigmoid, 1, {1}, {0, -1}, {0.5, 0, -0.5}),
      // envelope sech(s)^2, u = tanh(s)
      define("tanh", Shape::tanh, 1, {1}, {0, -2}, {1, 0, -1}),
      // envelope exp(-s^2), u = s
      define("gaussian", Shape::gaussian, 0, {1}, {0, -2}, {1}),
      // envelope exp(-s^2/2 + 1.75 i s), u = s
      define("morlet", Shape::morlet, 0, {1}, {{0, morlet_frequency}, -1}, {1}),
      // envelope exp(-s^2/2), u = s
      define("mexican-hat", Shape::wavelet, 0, {1, 0, -1}, {0, -1}, {1}),
  };
  return table;
}

}  // namespace

std::vector<std::string> activation_names() {
  std::vector<std::string> names;
  for (const Activation& activation : activations()) names.push_back(activation.name);
  return names;
}

const Activation& find_activation(const LocatedText& name) {
  const auto found = std::ranges::find(activations(), name.text, &Activation::name);
  if (found == activations().end())
    throw InputError(name.where(), fmt::format("unknown activation '{}'", name.text),
                     suggest(name.text, activation_names()));
  return *found;
}

}  // namespace emden
