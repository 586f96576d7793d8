#include "export/plots/xml_text.h"

#include "support/support.h"

namespace nebula::test {
namespace {

TEST(XmlText, KeepsWhatXmlAllowsAndAParserTakesAllTheRest) {
    const std::string allowed = "é 星 \uD7FF \uE000 \uFFFD \U00010000 \U0010FFFF";
    EXPECT_EQ(xml_text(allowed), allowed);
    std::string hostile = "\uFFFE\uFFFF]]>&<";
    // A surrogate, one too long, one too large, and one cut short.
    hostile += "\xED\xA0\x80 \xC0\x80 \xF4\x90\x80\x80 \xE6\x98";
    for (int byte = 0; byte < 256; ++byte) hostile += static_cast<char>(byte);
    const Workspace folder;
    folder.write("a.svg", "<t>" + xml_text(hostile) + "</t>");
    folder.write("s.toml", R"(body = [{ name = "a\uFFFFb", mass = 1, velocity = [1, 0, 0] }])");
    folder.must_run("nebula simulate s.toml --until 1 --plot b.svg");
    folder.must_run(
        R"sh(/usr/bin/python3 -c "import xml.etree.ElementTree as x; x.parse('a.svg'); x.parse('b.svg')")sh");
}

}  // namespace
}  // namespace nebula::test
