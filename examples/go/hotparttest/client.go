package hotparttest

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"runtime"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

func newClient(endpoint, sandbox string) *dynamodb.Client {
	return dynamodb.New(dynamodb.Options{
		BaseEndpoint: aws.String(endpoint),
		Region:       "us-east-1",
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test"}, nil
		}),
		HTTPClient: sandboxClient{sandbox},
	})
}

// sandboxClient tells Hotpart which sandbox a call is for, where it was made, and by whom.
type sandboxClient struct {
	sandbox string
}

func (c sandboxClient) Do(request *http.Request) (*http.Response, error) {
	request.Header.Set("x-hotpart-sandbox", c.sandbox)
	if file, line, found := callSite(); found {
		request.Header.Set("x-hotpart-call-site", fmt.Sprintf("%s:%d", url.PathEscape(file), line))
		if strings.HasSuffix(file, "_test.go") {
			request.Header.Set("x-hotpart-caller", "test")
		}
	}
	return http.DefaultClient.Do(request)
}

// callSite is the innermost frame of this module, outside this package. The SDK sends on its caller's goroutine.
func callSite() (file string, line int, found bool) {
	_, own, _, _ := runtime.Caller(0)
	root := path.Dir(path.Dir(own)) + "/"
	for depth := 1; ; depth++ {
		_, frame, line, ok := runtime.Caller(depth)
		if !ok {
			return "", 0, false
		}
		file, inModule := strings.CutPrefix(frame, root)
		if inModule && frame != own && !strings.HasPrefix(file, "vendor/") {
			return file, line, true
		}
	}
}
