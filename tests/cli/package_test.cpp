#include "support/support.h"

namespace nebula::test {
namespace {

TEST(Package, HoldsAllThatAnInstallationNeeds) {
    const Workspace folder;
    folder.must_run("cpack --config '" + build_folder().string() +
                    "/CPackConfig.cmake' -B made && dpkg-deb --extract made/*.deb root");
    const std::string depends = folder.must_run("dpkg-deb --field made/*.deb Depends");
    for (const char* package : {"libtbb", "libqt6widgets", "libegl1", "fonts-dejavu-core"})
        EXPECT_THAT(depends, HasSubstr(package));
    EXPECT_THAT(folder.read("root/usr/share/applications/nebula-forge.desktop"),
                HasSubstr("Icon=nebula-forge"));
    EXPECT_THAT(folder.read("root/usr/share/icons/hicolor/scalable/apps/nebula-forge.svg"),
                HasSubstr("<svg"));
    EXPECT_THAT(folder.read("root/usr/share/man/man1/nebula.1"),
                HasSubstr(".SS nebula export\n.nf"));
    EXPECT_THAT(
        folder.must_run("root/usr/bin/nebula info root/usr/share/nebula/examples/home/system.toml"),
        HasSubstr("Terra"));
    EXPECT_EQ(folder.must_run(R"sh(source root/usr/share/bash-completion/completions/nebula
        offer() { COMP_WORDS=(nebula "$@") COMP_CWORD=$#; _nebula root/usr/bin/nebula; echo "${COMPREPLY[*]}"; }
        offer e; offer export --t; offer new a; offer info s)sh"),
              "edit export\n--target --threads --triangles --texture-size\nalien asteroid\n\n");
}

}  // namespace
}  // namespace nebula::test
