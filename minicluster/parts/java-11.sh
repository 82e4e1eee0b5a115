#!/usr/bin/env bash
# Java 11 for the servers and their containers. It is the one in JAVA11_HOME, or else Debian 11's, which needs apt.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

java_11_prepare() {
  [[ -n $JAVA11_HOME ]] || download java-11 unpack_debians_java
}

# Uses this machine's Debian mirror, with package lists of its own, and installs nothing.
unpack_debians_java() {
  local mirror link apt=(apt-get -qq -o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD/lists")
  # shellcheck disable=SC2016 # The format is apt's.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$')
  echo "deb $mirror bullseye main" >sources.list
  mkdir -p lists/partial
  "${apt[@]}" update && "${apt[@]}" download openjdk-11-jre-headless && dpkg-deb --extract ./*.deb . || return
  find usr/lib/jvm -lname '/etc/java-11-openjdk/*' | while read -r link; do
    ln -sfnr ".$(readlink "$link")" "$link"
  done
  ln -s usr/lib/jvm/java-11-openjdk-* home
  rm -rf lists ./*.deb
}

java_11_install() {
  client_java=$JAVA_HOME
  JAVA_HOME=${JAVA11_HOME:-$downloads/java-11/home}
}

java_11_ready() {
  JAVA_HOME=$client_java
}
