#include "tiecast/openalex/journal.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/files/output.hpp"
#include "tiecast/table/json.hpp"

namespace tiecast::openalex {
namespace {

constexpr std::hash<std::string_view> kIdHash;

/// False unless a whole line is left.
bool read_whole_line(std::FILE* file, std::string& line) {
  char* bytes = nullptr;
  std::size_t room = 0;
  const ssize_t size = ::getline(&bytes, &room, file);
  const std::unique_ptr<char, void (*)(void*)> owner(bytes, std::free);
  if (size > 0) line.assign(bytes, size);
  // After a power cut, blocks that were never written read as zeros.
  return size > 0 && line.ends_with('\n') && line.find('\0') == line.npos;
}

}  // namespace

Journal::Journal(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "a+be"), std::fclose) {
  if (!file_) fail_to_write(path_);
  // Some shared file systems have no locks, which is no reason to stop.
  if (::flock(::fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(fmt::format("another run is downloading the same works into {}.", path_));
  }
  const long size = replay([&](const Page& page, const auto& /*works*/) { apply(page); });
  if (::ftruncate(::fileno(file_.get()), size) != 0) fail_to_write(path_);
}

Journal::~Journal() {
  if (ids_.empty()) std::remove(path_.c_str());
}

long Journal::replay(FunctionRef<void(const Page&, const std::vector<std::string>&)> visit) {
  if (std::fseek(file_.get(), 0, SEEK_SET) != 0) fail_to_write(path_);
  long size = 0;
  std::string line;
  while (read_whole_line(file_.get(), line)) {
    Page page;
    std::size_t count = 0;
    try {
      const Json head = Json::parse(line).at("unfinished_download");
      page = {head.at("list"), head.at("begins"), head.at("count"), head.at("next_cursor"),
              head.at("ids")};
      count = head.at("works");
    } catch (const Json::exception&) {
      break;
    }
    std::vector<std::string> works;
    while (works.size() < count && read_whole_line(file_.get(), line)) works.push_back(line);
    if (works.size() < count) break;
    visit(page, works);
    size = std::ftell(file_.get());
  }
  if (std::ferror(file_.get()) != 0) throw InputError(fmt::format("cannot read {}.", path_));
  std::fseek(file_.get(), 0, SEEK_END);
  return size;
}

void Journal::apply(const Page& page) {
  ListState& list = lists_[page.list];
  list.passes += page.begins ? 1 : 0;
  list.pages = page.begins ? 0 : list.pages + 1;
  list.count = page.begins ? page.count : std::max(list.count, page.count);
  list.cursor = page.next_cursor;
  for (const std::string& id : page.ids) {
    ids_.insert(kIdHash(id));
    list.received += list.ids.insert(kIdHash(id)).second ? 1 : 0;
  }
  if (list.ended() && list.missing() == 0) list.ids = std::unordered_set<std::size_t>();
}

void Journal::append(const Page& page, const std::vector<std::string>& works) {
  const Json head{{"list", page.list},   {"begins", page.begins},
                  {"count", page.count}, {"next_cursor", page.next_cursor},
                  {"ids", page.ids},     {"works", works.size()}};
  Output output(file_.get(), path_);
  output.write(json_text(Json{{"unfinished_download", head}}) + '\n');
  for (const std::string& work : works) output.write(work);
  output.close();
  apply(page);
}

void Journal::for_each_work(FunctionRef<void(const List&, std::string_view)> visit) {
  std::uint64_t seen = 0;
  replay([&](const Page& page, const std::vector<std::string>& works) {
    for (const std::string& work : works) visit(page.list, work);
    seen += works.size();
  });
  if (seen != works()) throw InputError(fmt::format("{} is damaged. Delete it.", path_));
}

bool Journal::holds(std::string_view id) const {
  return ids_.contains(kIdHash(id));
}

}  // namespace tiecast::openalex
