#include "core/yaml.hpp"

#include <gmock/gmock.h>

#include "core/seed.hpp"

namespace emden {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void expect_refusal(const std::string& text, const std::string& message) {
  EXPECT_THAT(
      [&] {
        Yaml::parse(text, "f.yaml").allow_keys({"runs", "seed"});
      },
      ThrowsMessage<InputError>(HasSubstr(message)));
}

TEST(Yaml, RefusalsNameTheLineAndTheCause) {
  expect_refusal("runs: 1\nruns: 2\n", "f.yaml:2:1: error: 'runs' is given twice");
  expect_refusal("seed: 1\nrusn: 2\n", "Did you mean 'runs'?");
  expect_refusal("runs: 1\n---\nseed: 2\n", "f.yaml:3:1: error: a second YAML document");
  expect_refusal("runs: 1\nseed: caf\xE9\n", "f.yaml:2:10: error: the file is not UTF-8");
  expect_refusal("runs: &a [*a]\n", "nesting exceeds");
  expect_refusal(std::string(5000, '['), "error");
}

TEST(Yaml, ReadsFilesAsEditorsSaveThem) {
  using namespace std::string_literals;
  for (const std::string& text : {"runs: 10\n"s, "\xEF\xBB\xBFruns: 1e1\r\n"s, "---\nruns: 010\r"s,
                                  "\xFF\xFEr\0u\0n\0s\0:\0 \0001\0000\0"s}) {
    EXPECT_EQ(Yaml::parse(text, "f.yaml").require("runs").integer(1, 99), 10);
  }
}

TEST(Yaml, FindsACharacterOfAQuotedFoldedScalar) {
  const Position where = Yaml::parse("a: \"y + \n   z*q\"\n", "f").require("a").position(6);
  EXPECT_EQ(where.line, 2);
  EXPECT_EQ(where.column, 6);
}

TEST(Seed, MatchesThePublishedTestVectors) {
  EXPECT_EQ(hash_text("foobar"), 0x85944171f73967e8U);
  EXPECT_EQ(Random(1234567).next(), 6457827717110365317U);
}

}  // namespace
}  // namespace emden
