#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <functional>
#include "core/yaml.hpp"
#include "problems/language/vocabulary.hpp"
#include "problems/system/domain.hpp"
#include "problems/system/statement.hpp"

namespace emden {

inline constexpr std::size_t max_observations = 50'000;

/// The value of a problem's `data`. Everything throws InputError.
class DataFile {
 public:
  /// `entry` is the name of a CSV file in `directory`, or a list of rows that begins with the
  /// header.
  DataFile(const Yaml& entry, const Vocabulary& names, const std::filesystem::path& directory);

  [[nodiscard]] const std::vector<Observation>& observations() const { return observations_; }
  /// The same data as such a list.
  [[nodiscard]] std::string as_list(const Vocabulary& names) const;
  void require_inside(const Axis& axis) const;

 private:
  struct Row;
  void add(const Row& row, const std::vector<int>& columns);

  std::vector<Observation> observations_;
  struct Extreme {
    double x;
    std::function<Position()> where;
  };
  Extreme least_{HUGE_VAL, {}};
  Extreme most_{-HUGE_VAL, {}};
};

}  // namespace emden
