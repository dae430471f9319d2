#include "python/bindings/frames.hpp"

#include <limits>

#include "python/bindings/values.hpp"

namespace tiecast::python {
namespace {

nb::object cell_value(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return to_python(*text);
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return nb::int_(*count);
  if (const auto* real = std::get_if<double>(&cell)) return nb::float_(*real);
  return nb::none();
}

class BatchWriter final : public TableSink {
 public:
  BatchWriter(Output& output, nb::handle encoders, Caller& caller)
      : output_(output), encoders_(encoders), caller_(caller) {}

  void start(std::string_view /*name*/, const Columns& columns) override {
    if (++tables_ == 1) batch_.start("", columns_ = columns);
  }
  void row(std::span<const Cell> cells) override {
    constexpr std::size_t kBatchRows = 1 << 16;
    if (tables_ > 1) return;
    batch_.row(cells);
    if (++rows_ % kBatchRows == 0) send(false);
  }
  void finish() override { send(true); }

 private:
  void send(bool last) {
    std::string bytes;
    caller_.in_python(
        [&] { bytes = text_in(encoders_(as_bytes(output_.name()), batch_.take()[""], last)); });
    output_.write(bytes);
    batch_.start("", columns_);
  }

  Output& output_;
  nb::handle encoders_;
  Caller& caller_;
  Frames batch_;
  Columns columns_;
  std::size_t tables_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace

void Frames::start(std::string_view name, const Columns& columns) {
  std::vector<Gathered>& table = tables_.emplace_back(name, std::vector<Gathered>()).second;
  for (const Column& column : columns) table.push_back({column});
}

void Frames::row(std::span<const Cell> cells) {
  for (std::size_t i = 0; keep_rows_ && i < cells.size(); ++i) {
    Gathered& into = tables_.back().second[i];
    const auto* text = std::get_if<std::string>(&cells[i]);
    if (into.column.type == Column::mixed) {
      into.cells.push_back(cells[i]);
    } else if (into.column.type == Column::text || into.column.type == Column::author) {
      constexpr auto kMissing = std::numeric_limits<std::uint32_t>::max();
      if (into.column.type == Column::author) {
        into.codes.push_back(text == nullptr ? kMissing : into.names.intern(*text));
        continue;
      }
      into.codes.push_back(text == nullptr ? kMissing : into.texts.size());
      if (text != nullptr) into.texts.add(*text);
    } else if (const auto* count = std::get_if<std::int64_t>(&cells[i])) {
      into.numbers.push_back(static_cast<double>(*count));
    } else {
      const auto* real = std::get_if<double>(&cells[i]);
      into.numbers.push_back(real != nullptr ? *real : std::numeric_limits<double>::quiet_NaN());
    }
  }
}

nb::dict Frames::take() {
  constexpr std::array kTypes{"mixed", "text", "author", "count", "real", "single"};
  nb::dict tables;
  for (auto& [name, table] : std::exchange(tables_, {})) {
    nb::list columns;
    for (auto& [column, numbers, texts, names, codes, cells] : table) {
      nb::object values = to_array(std::move(numbers));
      if (column.type == Column::mixed) values = list_of(cells, cell_value);
      if (column.type == Column::text || column.type == Column::author) {
        values = nb::make_tuple(column.type == Column::text ? list_of(texts) : list_of(names),
                                to_array(std::move(codes)));
      }
      columns.append(nb::make_tuple(to_python(column.name), kTypes[column.type], values));
    }
    tables[to_python(name)] = columns;
  }
  return tables;
}

std::unique_ptr<TableSink> batch_writer(Output& output, nb::handle encoders, Caller& caller) {
  return std::make_unique<BatchWriter>(output, encoders, caller);
}

}  // namespace tiecast::python
