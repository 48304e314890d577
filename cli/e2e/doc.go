// Package e2e tests the real binary, against a stand-in for Discord on the loopback interface.
package e2e
