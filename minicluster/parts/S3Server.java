package trotter.minicluster;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStore;
import org.jclouds.blobstore.BlobStoreContext;
import org.jclouds.blobstore.domain.Blob;
import org.jclouds.blobstore.domain.BlobMetadata;
import org.jclouds.blobstore.domain.MultipartPart;
import org.jclouds.blobstore.domain.MultipartUpload;
import org.jclouds.blobstore.options.CopyOptions;
import org.jclouds.blobstore.options.GetOptions;
import org.jclouds.blobstore.options.PutOptions;
import org.jclouds.blobstore.util.ForwardingBlobStore;
import org.jclouds.io.Payload;
import org.jclouds.rest.AuthorizationException;

/** The server of the part s3. Its log has lines of a verb, a number of bytes and a key. */
public final class S3Server extends ForwardingBlobStore {
    private final PrintStream log;
    private final Path refuse;

    private S3Server(BlobStore store, PrintStream log, Path refuse) {
        super(store);
        this.log = log;
        this.refuse = refuse;
    }

    /** The arguments are the file to create once it is ready, the endpoint, the log, and the file of what to refuse. */
    public static void main(String[] arguments) throws Exception {
        BlobStore store = ContextBuilder.newBuilder("transient")
                .credentials("test", "test")
                .build(BlobStoreContext.class)
                .getBlobStore();
        store.createContainerInLocation(null, "bucket");
        PrintStream log = new PrintStream(new FileOutputStream(arguments[2], true), true);
        S3Proxy.builder()
                .blobStore(new S3Server(store, log, Path.of(arguments[3])))
                .endpoint(URI.create(arguments[1]))
                .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, "test", "test")
                .ignoreUnknownHeaders(true)
                .build()
                .start();
        Files.createFile(Path.of(arguments[0]));
    }

    @Override
    public BlobMetadata blobMetadata(String bucket, String key) {
        log.println("head 0 " + key);
        return super.blobMetadata(bucket, key);
    }

    @Override
    public Blob getBlob(String bucket, String key, GetOptions options) {
        Blob blob = super.getBlob(bucket, key, options);
        log.println("get " + (blob == null ? 0 : blob.getMetadata().getContentMetadata().getContentLength()) + " " + key);
        return blob;
    }

    @Override
    public String putBlob(String bucket, Blob blob, PutOptions options) {
        log.println("put " + blob.getMetadata().getContentMetadata().getContentLength() + " "
                + blob.getMetadata().getName());
        return super.putBlob(bucket, blob, options);
    }

    @Override
    public MultipartPart uploadMultipartPart(MultipartUpload upload, int number, Payload payload) {
        log.println("upload " + payload.getContentMetadata().getContentLength() + " " + upload.blobName());
        return super.uploadMultipartPart(upload, number, payload);
    }

    @Override
    public String copyBlob(String bucket, String from, String toBucket, String to, CopyOptions options) {
        log.println("copy " + super.blobMetadata(bucket, from).getSize() + " " + to);
        return super.copyBlob(bucket, from, toBucket, to, options);
    }

    @Override
    public String completeMultipartUpload(MultipartUpload upload, List<MultipartPart> parts) {
        try {
            if (Files.exists(refuse) && Files.readAllLines(refuse).stream().anyMatch(upload.blobName()::contains)) {
                throw new AuthorizationException("refused", null);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return super.completeMultipartUpload(upload, parts);
    }
}
