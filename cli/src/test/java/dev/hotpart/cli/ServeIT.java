package dev.hotpart.cli;

import static dev.hotpart.testkit.Items.key;
import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeIT {
    @TempDir
    Path folder;

    @Test
    void servesFromTheArchiveAndExitsWithZeroOnSigterm() throws IOException {
        try (Launched server = Launched.serve(folder)) {
            server.client().createTable(table().request());

            assertThat(server.endpoint().toString()).matches("http://127\\.0\\.0\\.1:\\d+");
            assertThat(server.stop()).isZero();
            assertThat(server.errors()).isEmpty();
        }
    }

    @Test
    void aSandboxReadsTheDataFolderAndLeavesNothingInIt() throws IOException {
        try (Launched server = Launched.serve(folder, "--data", "data")) {
            server.client().createTable(table().request());
            server.client().putItem(put -> put.tableName(TABLE).item(key("a", "kept")));
            String sandboxes = server.endpoint() + "/_hotpart/sandboxes";
            Launched.run(
                    "curl",
                    "--fail",
                    "--noproxy",
                    "*",
                    "--data",
                    "{\"accessKey\":\"" + Launched.KEY + "\"}",
                    sandboxes);

            server.client().putItem(put -> put.tableName(TABLE).item(key("a", "sandboxed")));
            assertThat(server.client().scan(scan -> scan.tableName(TABLE)).count())
                    .isEqualTo(2);
        }

        try (Launched server = Launched.serve(folder, "--data", "data")) {
            assertThat(server.client().scan(scan -> scan.tableName(TABLE)).items())
                    .containsExactly(key("a", "kept"));
        }
    }

    @Test
    void takesDynamoDbLocalsFlagsAndKeepsItsDataAcrossAStop() throws IOException {
        String[] flags =
                "-port 0 -sharedDb -dbPath data -cors * -disableTelemetry -optimizeDbBeforeStartup".split(" ", -1);
        try (Launched server = new Launched(folder, flags)) {
            server.client().createTable(table().request());
            server.client().putItem(put -> put.tableName(TABLE).item(key("a", "b")));

            assertRefused("data is in use by another Hotpart", flags);
            assertThat(server.stop()).isZero();
            assertThat(server.errors()).isEmpty();
        }

        try (Launched server = new Launched(folder, flags)) {
            assertThat(server.client().scan(scan -> scan.tableName(TABLE)).items())
                    .containsExactly(key("a", "b"));
        }
    }

    @Test
    void namesAPortThatIsBusy() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertRefused(
                    "Port " + busy.getLocalPort() + " is already in use",
                    "-inMemory",
                    "-port",
                    "" + busy.getLocalPort());
        }
    }

    @Test
    void refusesToBeOpenToStrangersBeforeItMakesAFolder() throws IOException {
        assertRefused("Add --credentials FILE", "serve", "--port", "0", "--host", "0.0.0.0", "--data", "data");

        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void refusesToKeepDataInMemoryAndOnDisk() throws IOException {
        assertRefused("contradict", "-port", "0", "-inMemory", "-dbPath", "data");
    }

    @Test
    void answersOnlyTheKeysInItsCredentialsFile() throws IOException {
        Files.writeString(
                folder.resolve("keys"),
                "[a]\naws_access_key_id=" + Launched.KEY + "\naws_secret_access_key=" + Launched.SECRET);
        try (Launched server = Launched.serve(folder, "--credentials", "keys")) {
            assertThat(server.client().listTables().tableNames()).isEmpty();
            assertThatThrownBy(() ->
                            server.endpoint().resolve("/_hotpart/clock").toURL().openStream())
                    .hasMessageContaining("403");
        }
    }

    @Test
    void servesHttps() throws Exception {
        Path certificate = folder.resolve("cert.pem");
        Launched.run(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:P-256",
                "-nodes",
                "-subj",
                "/CN=hotpart",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                folder.resolve("key.pem").toString(),
                "-out",
                certificate.toString());
        assertRefused("Both files must be in PEM", "-port", "0", "--tls-cert", "cert.pem", "--tls-key", "cert.pem");

        try (Launched server = Launched.serve(folder, "--tls-cert", "cert.pem", "--tls-key", "key.pem")) {
            HttpResponse<String> reply = HttpClient.newBuilder()
                    .sslContext(trusting(certificate))
                    .build()
                    .send(
                            HttpRequest.newBuilder(server.endpoint().resolve("/_hotpart/health"))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());

            assertThat(reply.sslSession()).isPresent();
            assertThat(reply.body()).contains("ready");
        }
    }

    private void assertRefused(String cause, String... arguments) throws IOException {
        try (Launched refused = new Launched(folder, arguments)) {
            assertThat(refused.errors()).startsWith("hotpart: ").contains(cause).hasLineCount(1);
            assertThat(refused.status()).isEqualTo(2);
        }
    }

    private static SSLContext trusting(Path certificate) throws IOException, GeneralSecurityException {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        trusted.setCertificateEntry(
                "server",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(Files.readAllBytes(certificate))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
