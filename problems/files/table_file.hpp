#pragma once

#include <filesystem>
#include <string>

#include <memory>
#include "core/csv.hpp"
#include "core/yaml.hpp"
#include "problems/language/expression.hpp"

namespace emden {

inline constexpr std::size_t max_table_rows = 50'000;

/// An entry of `tables`: a list of pairs, or the name of a CSV file in `directory`. Of more than
/// two columns, those headed by `variable` and by the table's name are taken. Throws InputError.
[[nodiscard]] DataTable read_table(const Yaml& entry, const std::string& variable,
                                   const std::filesystem::path& directory);

/// The same data as a list of pairs.
[[nodiscard]] std::string as_list(const DataTable& table);

/// The CSV file that a scalar names. Throws InputError.
[[nodiscard]] std::shared_ptr<const CsvTable> csv_beside(const Yaml& name,
                                                         const std::filesystem::path& directory);
/// A cell of a list, which may be an expression such as pi/2. Throws InputError.
[[nodiscard]] double cell_value(const Yaml& cell);

/// The text of a problem file with these lists in place of the names of CSV files, so that it needs
/// nothing else.
[[nodiscard]] std::string with_lists_inside(const Yaml& file,
                                            std::vector<std::pair<const Yaml*, std::string>> lists);

}  // namespace emden
