#!/usr/bin/env bash
# S3Proxy, with the bucket s3a://bucket in memory, and hadoop-aws on the client and the nodes.
# $S3_LOG gets a line for each transfer. No upload can be completed whose key holds a line of the file $S3_REFUSE.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

# The SDK's bundle is 650 MB. This keeps the services that S3A uses.
s3_client() {
  local services=software/amazon/awssdk/services
  from_artifacts org.apache.hadoop:hadoop-aws:3.5.0 software.amazon.awssdk:bundle:2.35.4 \
    software.amazon.s3.analyticsaccelerator:analyticsaccelerator-s3:1.3.1 &&
    python3 - bundle-*.jar aws-sdk.jar "$services/" <<'PYTHON' && rm bundle-*.jar
import sys, zipfile
services = sys.argv[3]
used = tuple(services + name + "/" for name in ("s3", "sts", "kms"))
with zipfile.ZipFile(sys.argv[1]) as whole, zipfile.ZipFile(sys.argv[2], "w") as part:
    for name in whole.namelist():
        if name.startswith(used) or not name.startswith(services):
            part.writestr(name, whole.read(name))
PYTHON
}

s3_prepare() {
  download s3-server from_artifacts org.gaul:s3proxy:2.6.0:jar:jar-with-dependencies
  download s3-client s3_client
}

s3_install() {
  "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -proc:none -cp "$downloads/s3-server/*" -d "$CLUSTER_HOME/launcher" \
    "$root/minicluster/parts/S3Server.java"
  ln -s "$downloads"/s3-client/*.jar "$HADOOP_HOME/share/hadoop/common"
  PIG_CLASSPATH=$(printf '%s:' "$downloads"/s3-client/*.jar)$PIG_CLASSPATH
  export PIG_CLASSPATH=${PIG_CLASSPATH%:} S3_LOG=$CLUSTER_HOME/logs/s3-transfers S3_REFUSE=$CLUSTER_HOME/s3-refuse
  # With keys, a region and an endpoint, the SDK looks for none of them elsewhere.
  export AWS_EC2_METADATA_DISABLED=true
  configure core fs.s3a.endpoint=http://127.0.0.1:9444 fs.s3a.endpoint.region=us-east-1 fs.s3a.path.style.access=true \
    fs.s3a.aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider \
    fs.s3a.access.key=test fs.s3a.secret.key=test "fs.s3a.buffer.dir=$CLUSTER_HOME/tmp"
}

s3_start() {
  start_server s3 "$downloads/s3-server/*" S3Server http://127.0.0.1:9444 "$S3_LOG" "$S3_REFUSE"
}
