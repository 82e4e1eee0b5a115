package org.apache.pig.backend.hadoop.executionengine.mapReduceLayer;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;

/** A TextInputFormat that also reads the folders inside a folder. */
public class PigTextInputFormat extends TextInputFormat {
    @Override
    protected List<FileStatus> listStatus(JobContext job) throws IOException {
        return MapRedUtil.getAllFileRecursively(super.listStatus(job), job.getConfiguration());
    }
}
