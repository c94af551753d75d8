#include "app/cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

namespace emden {

ProgressBar::ProgressBar(std::string unit)
    : unit_(std::move(unit)), terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(std::int64_t done, std::int64_t total) {
  if (!terminal_) return;
  if (done >= total) return erase();
  const Clock::time_point now = Clock::now();
  if (done == 0) start_ = now;
  if (drawn_ && now - last_drawn_ < std::chrono::milliseconds(100)) return;

  constexpr std::int64_t width = 30;
  std::string line = fmt::format("[{:<{}}] {}/{} {}", std::string(width * done / total, '#'), width,
                                 done, total, unit_);
  if (done > 0) {
    const auto left =
        std::chrono::ceil<std::chrono::seconds>((now - start_) / done * (total - done)).count();
    line += fmt::format(", {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
  }
  std::fprintf(stderr, "\r%s\033[K", line.c_str());
  drawn_ = true;
  last_drawn_ = now;
}

void ProgressBar::print(const std::string& line) {
  erase();
  std::fprintf(stderr, "%s\n", line.c_str());
}

RunOptions ProgressBar::run_options(int threads) {
  RunOptions options;
  options.threads = threads;
  options.progress = [this](std::int64_t done, std::int64_t total) { show(done, total); };
  options.notice = [this](const std::string& line) { print(line); };
  return options;
}

void ProgressBar::erase() {
  if (drawn_) std::fputs("\r\033[K", stderr);
  drawn_ = false;
}

}  // namespace emden
