import { fileURLToPath } from "node:url";
import { loadSync } from "@grpc/proto-loader";
import { expect, it } from "vitest";
import { CloudProvider } from "../src/wire/externalgrpc_pb.js";

const proto = fileURLToPath(new URL("../proto/externalgrpc.proto", import.meta.url));

it("has code generated from the .proto as it stands (else run `npm run generate`)", () => {
  const parsed: any = loadSync(proto, { keepCase: true });
  const leaf = (name = "") => name.split(".").at(-1);
  const prefix = CloudProvider.typeName.replace(/\w+$/, "");

  const writtenFields = (name: string, type: any) => [
    ...type.field.map((field) => {
      const many = field.label === "LABEL_REPEATED";
      const nested = type.nestedType.find((each) => each.name === leaf(field.typeName));
      const value = nested?.options?.mapEntry ? nested.field[1] : field;
      return `${name}.${field.name} ${field.number} ${many} ${leaf(value.typeName) || value.type}`;
    }),
    ...type.nestedType
      .filter(({ options }) => !options?.mapEntry)
      .flatMap((nested) => writtenFields(`${name}.${nested.name}`, nested)),
  ];
  const written = Object.entries<any>(parsed)
    .filter(([name, { type }]) => name.startsWith(prefix) && type?.field)
    .flatMap(([name, { type }]) => writtenFields(name, type));

  const SCALARS = { 1: "DOUBLE", 3: "INT64", 5: "INT32", 8: "BOOL", 9: "STRING", 12: "BYTES" };
  const fieldsOf = (message: any) => [
    ...message.fields.map((field) => {
      const many = field.fieldKind === "list" || field.fieldKind === "map";
      const type = (field.message ?? field.enum)?.name ?? `TYPE_${SCALARS[field.scalar]}`;
      return `${message.typeName}.${field.name} ${field.number} ${many} ${type}`;
    }),
    ...message.nestedMessages.flatMap(fieldsOf),
  ];
  expect(written.length).toBeGreaterThan(50);
  expect(CloudProvider.file.messages.flatMap(fieldsOf).sort()).toEqual(written.sort());

  const methods = Object.entries<any>(parsed[CloudProvider.typeName]).map(
    ([name, { requestType, responseType }]) => [
      name,
      requestType.type.name,
      responseType.type.name,
    ],
  );
  expect(methods).toHaveLength(15);
  expect(CloudProvider.methods.map((m) => [m.name, m.input.name, m.output.name])).toEqual(methods);
});
