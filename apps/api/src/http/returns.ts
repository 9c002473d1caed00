import { applyDecorators, HttpCode, type Type } from '@nestjs/common';
import { ApiExtraModels, ApiOperation, ApiResponse, getSchemaPath } from '@nestjs/swagger';

/** Sets a route's status, and describes the route and its answer in the OpenAPI document. */
export function Returns(status: number, summary: string, type?: Type<object>): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, description: summary, type }),
  );
}

export function ReturnsPage(summary: string, type: Type<object>): MethodDecorator {
  return applyDecorators(
    ApiOperation({ summary }),
    ApiExtraModels(type),
    ApiResponse({
      status: 200,
      description: summary,
      schema: {
        type: 'object',
        required: ['items', 'nextCursor'],
        properties: {
          items: { type: 'array', items: { $ref: getSchemaPath(type) } },
          nextCursor: { type: 'string', nullable: true },
        },
      },
    }),
  );
}
