import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Counts the words under one path into another. Given a third argument, its tasks never end. */
public class Count {
    public static class Stuck extends TokenCounterMapper {
        @Override
        public void map(Object key, Text line, Context context) throws InterruptedException {
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException, ClassNotFoundException {
        Job job = Job.getInstance();
        job.setJarByClass(Count.class);
        job.setMapperClass(arguments.length > 2 ? Stuck.class : TokenCounterMapper.class);
        job.setReducerClass(IntSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(arguments[0]));
        FileOutputFormat.setOutputPath(job, new Path(arguments[1]));
        job.submit();
        System.out.println("submitted " + job.getJobID());
        Files.writeString(java.nio.file.Path.of("job"), job.getJobID().toString());
        Files.writeString(java.nio.file.Path.of("child"), Long.toString(ProcessHandle.current().pid()));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
