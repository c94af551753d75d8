#include "reports/trends/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/error.hpp"
#include "core/files.hpp"

namespace emden {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t max_history_bytes = 256 << 20;
constexpr std::array<std::string_view, 4> quantity_names = {"time", "error", "success",
                                                            "evaluations"};

std::filesystem::path history_file(const std::filesystem::path& directory) {
  return directory / "history.jsonl";
}

std::string history_text(const std::filesystem::path& directory) {
  return exists(history_file(directory)) ? read_file(history_file(directory), max_history_bytes)
                                         : "";
}

Measurement decode_measurement(const Json& json) {
  const auto* quantity = std::ranges::find(quantity_names, json.at("quantity").get<std::string>());
  Measurement measurement{json.at("name").get<std::string>(),
                          static_cast<Quantity>(quantity - quantity_names.begin()),
                          json.at("value").get<double>(), json.at("uncertainty").get<double>()};
  const bool in_range = measurement.quantity == Quantity::success
                            ? measurement.value >= 0 && measurement.value <= 1
                            : measurement.value > 0;
  if (quantity == quantity_names.end() || !in_range || measurement.uncertainty < 0) {
    throw std::range_error(fmt::format("the measurement '{}' is impossible", measurement.name));
  }
  return measurement;
}

HistoryEntry decode_entry(const std::string& line, const Position& where) try {
  const Json json = Json::parse(line);
  const double format = json.at("format").get<double>();
  if (format > history_format) {
    throw InputError(where,
                     fmt::format("this history has format {}, and this emden reads format {}",
                                 format, history_format),
                     "Use a newer emden, or another directory. The history was left as it is.");
  }
  HistoryEntry entry{json.at("date").get<std::string>(),
                     json.at("version").get<std::string>(),
                     json.at("commit").get<std::string>(),
                     json.at("machine").get<std::string>(),
                     json.at("accepted").get<bool>(),
                     json.at("reference_seconds").get<double>(),
                     {}};
  if (format != history_format || entry.reference_seconds <= 0)
    throw std::range_error("its format or reference time is impossible");
  for (const Json& measurement : json.at("measurements").get_ref<const Json::array_t&>())
    entry.measurements.push_back(decode_measurement(measurement));
  return entry;
} catch (const InputError&) {
  throw;
} catch (const std::exception& error) {
  const std::string_view cause = error.what();  // After the JSON library's "[its code] ".
  throw InputError(where,
                   fmt::format("this line of the history is damaged: {}",
                               cause.substr(cause.starts_with('[') ? cause.find(' ') + 1 : 0, 200)),
                   "Mend or delete the line. The history was left as it is.");
}

}  // namespace

std::vector<HistoryEntry> read_history(const std::filesystem::path& directory) {
  std::istringstream text(history_text(directory));
  std::vector<HistoryEntry> history;
  Position where{history_file(directory).string(), 0, 0, {}};
  for (std::string line; std::getline(text, line);) {
    ++where.line;
    if (line.find_first_not_of(" \t\r") != std::string::npos)
      history.push_back(decode_entry(line, where));
  }
  return history;
}

void append_to_history(const std::filesystem::path& directory, const HistoryEntry& entry) {
  Json measurements = Json::array();
  for (const Measurement& measurement : entry.measurements) {
    measurements.push_back(
        {{"name", measurement.name},
         {"quantity", quantity_names.at(static_cast<std::size_t>(measurement.quantity))},
         {"value", measurement.value},
         {"uncertainty", measurement.uncertainty}});
  }
  const Json line = {{"format", history_format},
                     {"date", entry.date},
                     {"version", entry.version},
                     {"commit", entry.commit},
                     {"machine", entry.machine},
                     {"accepted", entry.accepted},
                     {"reference_seconds", entry.reference_seconds},
                     {"measurements", measurements}};
  std::string text = history_text(directory);
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  write_named_file(history_file(directory), text + line.dump() + '\n');
}

}  // namespace emden
