#include "suite/store/open_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "core/error.hpp"

namespace emden {

OpenFile::OpenFile(std::filesystem::path path)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  check(descriptor_ >= 0);
}

OpenFile::~OpenFile() { close(descriptor_); }

void OpenFile::check(bool succeeded) const {
  if (succeeded) return;
  const std::string cause = std::generic_category().message(errno);
  throw InputError(Position{path_.string(), 0, 0, {}}, "cannot write this file: " + cause,
                   "The runs stored so far are safe. Once that is mended, the same command "
                   "finishes the study.");
}

OpenFile::Lock OpenFile::try_lock(Hold hold, std::int64_t start, std::int64_t length) const {
  struct flock range {};
  range.l_type = hold == Hold::shared ? F_RDLCK : hold == Hold::alone ? F_WRLCK : F_UNLCK;
  range.l_whence = SEEK_SET;
  range.l_start = start;
  range.l_len = length;
  if (fcntl(descriptor_, F_OFD_SETLK, &range) == 0) return Lock::taken;
  return errno == EAGAIN || errno == EACCES ? Lock::busy : Lock::unsupported;
}

void OpenFile::append(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t written = write(descriptor_, text.data(), text.size());
    if (written < 0 && errno == EINTR) continue;
    check(written > 0);
    text.remove_prefix(written);
  }
}

void OpenFile::truncate(std::int64_t size) const { check(ftruncate(descriptor_, size) == 0); }

void OpenFile::flush() const { check(fdatasync(descriptor_) == 0 || errno == EINVAL); }

}  // namespace emden
