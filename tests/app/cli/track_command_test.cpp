#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/trends/trend_page.hpp"
#include "tests/support/support.hpp"

namespace emden {
namespace {

using testing::HasSubstr;

const std::string first_format = EMDEN_SOURCE_DIR "/tests/fixtures/history-1";

ProcessResult track(const std::string& directory, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"track", "--seconds", "1", "--history", directory});
  return run_emden(more);
}

// Only errors are compared, since they do not depend on the clock. The better entry is another
// machine's, which must not excuse them.
TEST(Track, StartsAHistoryRaisesAnAlarmAndAcceptsAChange) {
  const ScratchDirectory scratch;
  const ProcessResult first = track(scratch / "new/history");
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_THAT(first.out, HasSubstr("This is the first entry"));

  HistoryEntry better = read_history(scratch / "new/history").at(0);
  std::erase_if(better.measurements,
                [](const Measurement& one) { return one.quantity != Quantity::error; });
  ASSERT_FALSE(better.measurements.empty());
  for (Measurement& measurement : better.measurements) measurement.value /= 100;
  better.machine = "another processor";
  append_to_history(scratch.path(), better);

  const ProcessResult alarm = track(scratch.path());
  EXPECT_EQ(alarm.status, 1);
  EXPECT_THAT(alarm.out, HasSubstr("×100  REGRESSED since " + better.commit));
  EXPECT_THAT(alarm.out, HasSubstr("regressions. This machine is new"));
  EXPECT_THAT(scratch.read("figures/quality.svg"), HasSubstr("Error: auto"));
  EXPECT_THAT(scratch.read("figures/times-1.svg"), HasSubstr("Time: "));

  EXPECT_EQ(track(scratch.path(), {"--accept"}).status, 0);
  EXPECT_TRUE(read_history(scratch.path()).at(2).accepted);
}

TEST(Track, LeavesADamagedOrNewerHistoryUntouched) {
  const ScratchDirectory scratch;
  std::string sound = scratch.read(first_format + "/history.jsonl");
  sound.resize(sound.find('\n') + 1);
  const auto edited = [&](const std::string& from, const std::string& to) {
    return std::string(sound).replace(sound.find(from), from.size(), to);
  };
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {sound.substr(0, 200), "damaged"},
           {"[]", "damaged"},
           {edited("\"value\":", "\"value\":-"), "impossible"},
           {edited("\"time\"", "\"speed\""), "impossible"},
           {"{\"format\":2}", "Use a newer emden"}}) {
    scratch.write("history.jsonl", sound + line);
    const ProcessResult result = track(scratch.path());
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("history.jsonl:2"));
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_EQ(scratch.read("history.jsonl"), sound + line);
    EXPECT_FALSE(std::filesystem::exists(scratch / "report.md"));
  }
}

TEST(Track, DoesNotReplaceAnotherReport) {
  const ScratchDirectory scratch;
  scratch.write("report.md", "mine");
  EXPECT_EQ(track(scratch.path()).status, 2);
  EXPECT_EQ(scratch.read("report.md"), "mine");
}

TEST(History, ReadsOneThatAnEditorSaved) {
  const ScratchDirectory scratch;
  const std::string text = scratch.read(first_format + "/history.jsonl");
  const std::string line = text.substr(0, text.find('\n'));
  scratch.write("history.jsonl", "\xEF\xBB\xBF" + line + "\r\n\r\n" + line);
  append_to_history(scratch.path(), read_history(first_format).at(0));
  EXPECT_EQ(read_history(scratch.path()).size(), 3);
}

// The fixture was written by release 0.1.0, and must never be edited.
TEST(History, OfTheFirstFormatStillOpens) {
  const std::vector<HistoryEntry> history = read_history(first_format);
  ASSERT_EQ(history.size(), 3);
  EXPECT_EQ(history[0].measurements.size(), 25);
  const ScratchDirectory scratch;
  const ReportOutcome outcome = write_trend_page(history, scratch.path());
  EXPECT_FALSE(outcome.passed);
  EXPECT_THAT(scratch.read("report.md"),
              testing::ContainsRegex("Time: loss, ho-nsdm-1 [^\n]*REGRESSED"));
}

}  // namespace
}  // namespace emden
