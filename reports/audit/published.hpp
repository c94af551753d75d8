#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace emden {

/// A row of a table under problems/published.
struct PublishedRow {
  std::map<std::string, std::string> printed;  ///< By column.

  [[nodiscard]] double value(const std::string& column) const;
};

/// The rows of `problem` in a file such as "higher-order-table2".
[[nodiscard]] std::vector<PublishedRow> published_rows(std::string_view file,
                                                       std::string_view problem);

}  // namespace emden
