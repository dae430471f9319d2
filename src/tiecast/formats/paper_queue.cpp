#include "tiecast/formats/paper_queue.hpp"

#include <cstring>
#include <utility>

namespace tiecast {
namespace {

struct PackedPaper {
  std::uint32_t authors;
  std::uint32_t items;
  std::int16_t year;
};

struct PackedAuthor {
  std::uint32_t name_size;
  std::uint32_t id_size;
  NameStyle style;
  IdSource id_source;
};

struct PackedItem {
  std::uint32_t size;
  std::uint32_t author;
  /// Its place in kPaperFields, or the one after for an e-mail address.
  std::uint32_t field;
};

template <class Visit>
void for_each_packed_item(const PaperRecord& paper, Visit visit) {
  for (std::uint32_t f = 0; f < kPaperFields.size(); ++f) {
    for (const PaperRecord::Item& item : paper.items(kPaperFields[f].field)) visit(f, item);
  }
  for (const PaperRecord::Item& item : paper.emails) visit(kPaperFields.size(), item);
}

template <class T>
void pack(char*& at, const T& value) {
  std::memcpy(std::exchange(at, at + sizeof(T)), &value, sizeof(T));
}

void pack_text(char*& at, std::string_view text) {
  if (!text.empty()) std::memcpy(std::exchange(at, at + text.size()), text.data(), text.size());
}

template <class T>
T unpack(const char*& at) {
  T value;
  std::memcpy(&value, std::exchange(at, at + sizeof(T)), sizeof(T));
  return value;
}

std::string_view unpack_text(const char*& at, std::size_t size) {
  return {std::exchange(at, at + size), size};
}

}  // namespace

void PaperQueue::add(const PaperRecord& paper) {
  constexpr std::size_t kBatchBytes = std::size_t{256} << 10;
  const auto size_of = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
  const auto room_for = [&](std::size_t bytes) {
    filling_.size += bytes;
    if (filling_.size > filling_.bytes.size()) filling_.bytes.resize(2 * filling_.size);
    return filling_.bytes.data() + filling_.size - bytes;
  };
  const std::size_t start = filling_.size;
  room_for(sizeof(PackedPaper));
  for (const Spelling& author : paper.authors) {
    char* at = room_for(sizeof(PackedAuthor) + author.name.size() + author.id.size());
    pack(at,
         PackedAuthor{size_of(author.name), size_of(author.id), author.style, author.id_source});
    pack_text(at, author.name);
    pack_text(at, author.id);
  }
  std::uint32_t items = 0;
  for_each_packed_item(paper, [&](std::uint32_t field, const PaperRecord::Item& item) {
    char* at = room_for(sizeof(PackedItem) + item.text.size());
    pack(at, PackedItem{size_of(item.text), item.author, field});
    pack_text(at, item.text);
    ++items;
  });
  char* at = filling_.bytes.data() + start;
  pack(at, PackedPaper{size_of(paper.authors), items, paper.year});

  if (filling_.size < kBatchBytes) return;
  adding_.wait();
  std::swap(filling_, full_);
  filling_.size = 0;
  adding_.start([this] { store_batch(full_); });
}

void PaperQueue::finish() {
  adding_.wait();
  store_batch(filling_);
  filling_.size = 0;
}

void PaperQueue::store_batch(const Batch& batch) {
  PaperRecord paper;
  for (const char* at = batch.bytes.data(); at < batch.bytes.data() + batch.size; paper.clear()) {
    const auto packed = unpack<PackedPaper>(at);
    paper.year = packed.year;
    paper.authors.resize(packed.authors);
    for (Spelling& spelling : paper.authors) {
      const auto author = unpack<PackedAuthor>(at);
      spelling.name = unpack_text(at, author.name_size);
      spelling.id = unpack_text(at, author.id_size);
      spelling.style = author.style;
      spelling.id_source = author.id_source;
    }
    for (std::uint32_t i = 0; i < packed.items; ++i) {
      const auto item = unpack<PackedItem>(at);
      std::vector<PaperRecord::Item>& list = item.field < kPaperFields.size()
                                                 ? paper.fields_[kPaperFields[item.field].field]
                                                 : paper.emails;
      list.push_back({unpack_text(at, item.size), item.author});
    }
    store_.add(paper);
  }
}

}  // namespace tiecast
