#pragma once

#include <string>

#include "reports/render/figure.hpp"

namespace emden {

/// The commands that make gnuplot write `figure` to its standard output as SVG.
[[nodiscard]] std::string gnuplot_script(const Figure& figure);

}  // namespace emden
