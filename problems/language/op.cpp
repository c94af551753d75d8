#include "problems/language/op.hpp"

#include <boost/math/special_functions/polygamma.hpp>
#include <cmath>
#include <limits>

namespace emden {
namespace {

double polygamma(int order, double x) {
  try {
    return boost::math::polygamma(order, x);
  } catch (const std::exception&) {  // a pole or an overflow
    return std::numeric_limits<double>::quiet_NaN();
  }
}

}  // namespace

double compute(Op op, double a, double b) {
  // clang-format off
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::power: return std::pow(a, b);
    case Op::polygamma: return std::isfinite(a) ? polygamma(static_cast<int>(b), a) : a;
    case Op::negate: return -a;
    case Op::abs: return std::abs(a);
    case Op::sign: return a == 0 || std::isnan(a) ? a : std::copysign(1.0, a);
    case Op::sqrt: return std::sqrt(a);
    case Op::exp: return std::exp(a);
    case Op::log: return std::log(a);
    case Op::sin: return std::sin(a);
    case Op::cos: return std::cos(a);
    case Op::tan: return std::tan(a);
    case Op::sinh: return std::sinh(a);
    case Op::cosh: return std::cosh(a);
    case Op::tanh: return std::tanh(a);
    case Op::asin: return std::asin(a);
    case Op::acos: return std::acos(a);
    case Op::atan: return std::atan(a);
    case Op::asinh: return std::asinh(a);
    case Op::erf: return std::erf(a);
    case Op::erfc: return std::erfc(a);
    case Op::gamma: return std::tgamma(a);
    default: return std::numeric_limits<double>::quiet_NaN();
  }
  // clang-format on
}

}  // namespace emden
